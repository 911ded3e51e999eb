#include <filesystem>
#include <string>
#include <vector>

#include "dejaboard/library.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

class Migration : public testing::Test {
 protected:
  Migration() {
    std::filesystem::copy(source_directory / "tests/released/1/library", directory,
                          std::filesystem::copy_options::recursive);
  }

  std::vector<std::filesystem::path> files() const { return files_in(directory / "segments", ""); }

  TemporaryLibrary temporary;
  const std::filesystem::path directory = temporary.library.directory();
};

TEST_F(Migration, ReportsItsProgressOnce) {
  std::vector<Progress> reports;
  const auto listen = [&](const Progress& progress) { reports.push_back(progress); };
  EXPECT_EQ(Library(directory, listen).collections().size(), 3);
  ASSERT_GE(reports.size(), 2);
  EXPECT_THAT(reports.front().waiting_for, HasSubstr("format"));
  EXPECT_EQ(reports.front().done, 0);
  EXPECT_EQ(reports.back().done, 24);
  EXPECT_EQ(reports.back().total, 24);
  reports.clear();
  Library(directory, listen).games();
  EXPECT_THAT(reports, IsEmpty());
}

TEST_F(Migration, CanBeStoppedAndStartedAgain) {
  const std::vector<std::filesystem::path> before = files();
  bool has_begun = false;
  const Library library(directory, [&](const Progress&) { has_begun = true; });
  EXPECT_EQ(code_of([&] { library.games({}, {.is_abandoned = [&] { return has_begun; }}); }),
            ErrorCode::cancelled);
  EXPECT_TRUE(has_begun);
  EXPECT_EQ(files(), before);
  EXPECT_EQ(library.collections().size(), 3);
  EXPECT_NE(files(), before);
}

TEST_F(Migration, AReaderWaitsForAWriterUntilItIsStopped) {
  const LibraryWriter writer(temporary.library);
  std::string reason;
  const Library library(directory, [&](const Progress& progress) { reason = progress.waiting_for; });
  EXPECT_EQ(code_of([&] { library.games({}, {.is_abandoned = [&] { return !reason.empty(); }}); }),
            ErrorCode::cancelled);
  EXPECT_THAT(reason, HasSubstr("waiting"));
}

TEST_F(Migration, AReaderStopsWaitingOnceTheWriterHasConverted) {
  LibraryWriter writer(temporary.library);
  LibraryReader reader(directory, [&](const Progress&) { writer.repair(); });
  EXPECT_EQ(reader.all_copies({}).games(), 24);
}

}  // namespace

}  // namespace dejaboard::engine
