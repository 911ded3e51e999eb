#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "library/check.hpp"
#include "library/library_writer.hpp"
#include "platform/mapped_file.hpp"
#include "query/options.hpp"
#include "search/search.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

std::string online_game(int number, int plies) {
  std::string pgn = "[Link \"https://www.chess.com/game/live/" + std::to_string(number) + "\"]\n";
  for (int ply = 0; ply < plies; ++ply) pgn += std::array{"Nf3 ", "Nf6 ", "Ng1 ", "Ng8 "}[ply % 4];
  return pgn + "*\n\n";
}

std::filesystem::path only_segment(TemporaryLibrary& temporary) {
  return temporary.library.snapshot().parts.at(0).segment->name();
}

TEST(Library, GivesBackEachGameAndItsRecord) {
  Random random(3);
  std::vector<std::string> records;
  std::string text;
  for (int i = 0; i < 150; ++i) text += records.emplace_back(random_pgn(random, random.below(60)));
  TemporaryLibrary temporary;
  ASSERT_EQ(temporary.add("a", text).added, 150);

  const Snapshot snapshot = temporary.library.snapshot();
  RecordReader reader;
  for (const std::string& record : records) {
    const GamePlace place = snapshot.find(game_of(record).id).value();
    EXPECT_EQ(place.game(), game_of(record));
    EXPECT_EQ(pgn_of(reader.read(place.segment(), place.slot), place.game()), trim(record));
  }
}

TEST(Library, OnlyAContinuationReplacesAGame) {
  TemporaryLibrary temporary;
  temporary.add("a", online_game(1, 2));
  EXPECT_EQ(temporary.add("a", online_game(1, 1) + online_game(1, 2)).duplicates, 2);
  EXPECT_EQ(temporary.add("a", "[Link \"https://www.chess.com/game/live/1\"] 1. e4 e5 2. d4 *").updated, 0);
  EXPECT_EQ(temporary.add("a", online_game(1, 4)).updated, 1);
  std::vector<int> plies;
  for (const Game& game : temporary.games()) plies.push_back(game.plies);
  EXPECT_THAT(plies, ElementsAre(3, 4));
}

TEST(Library, AgreesWithAPlainModelThroughAddsAndRemovals) {
  Random random(4);
  TemporaryLibrary temporary;
  std::map<std::string, std::map<int, int>> model;
  for (int round = 0; round < 60; ++round) {
    const std::string name = random.pick({"a", "b", "c"});
    if (model.contains(name) && random.one_in(8)) {
      LibraryWriter(temporary.library).remove(name);
      model.erase(name);
      continue;
    }
    std::string text;
    // A large batch makes a segment that is too big to be merged at once.
    for (int count = random.one_in(6) ? 900 : 1 + random.below(20); count > 0; --count) {
      const int number = random.below(random.one_in(2) ? 30 : 3000);
      const int plies = random.below(2 + round);
      model[name][number] = std::max(model[name][number], plies);
      text += online_game(number, plies);
    }
    temporary.add(name, text);
    // This compares the overlaps that the writer kept up with those that follow from the segments.
    if (round % 6 == 0) {
      ASSERT_THAT(check_library(temporary.library).faults, IsEmpty());
    }

    std::vector<std::string> scope{name};
    std::map<int, int> expected = model[name];
    for (const auto& [other, games] : model) {
      if (other == name || random.one_in(3)) continue;
      scope.push_back(other);
      for (const auto& [number, plies] : games) expected[number] = std::max(expected[number], plies);
    }
    const Snapshot snapshot = temporary.library.snapshot(scope);
    ASSERT_EQ(snapshot.games(), expected.size());
    for (const auto& [number, plies] : expected) {
      const GamePlace place = snapshot.find(game_of(online_game(number, 0)).id).value();
      std::vector<std::string> holders;
      for (const auto& [other, games] : model) {
        if (games.contains(number)) holders.push_back(other);
      }
      ASSERT_EQ(place.game().plies, plies);
      ASSERT_EQ(place.collections(), holders);
    }
  }
}

TEST(Library, ManySmallAddsLeaveFewSegments) {
  TemporaryLibrary temporary;
  for (int number = 0; number < 40; ++number) temporary.add("a", online_game(number, 4));
  EXPECT_EQ(temporary.library.collections().at(0).games, 40);
  EXPECT_EQ(
      std::distance(std::filesystem::directory_iterator(temporary.library.store().segment_directory()), {}),
      1);
}

TEST(Library, AnImportLargerThanASegmentStillFindsItsDuplicates) {
  std::string text;
  for (int number = 0; number < 70'000; ++number) text += online_game(number, 1);
  TemporaryLibrary temporary;
  const ImportReport counts = temporary.add("a", text + online_game(5, 1) + online_game(6, 2));
  EXPECT_EQ(counts.duplicates, 1);
  EXPECT_EQ(temporary.library.snapshot().games(), 70'000);
  EXPECT_EQ(temporary.library.snapshot().plies(), 70'001);
  EXPECT_EQ(temporary.library.collections().at(0).segments, 2);
}

TEST(Library, ASnapshotOutlivesTheRemovalOfItsCollection) {
  TemporaryLibrary temporary;
  temporary.add("a", online_game(1, 4));
  const Snapshot snapshot = temporary.library.snapshot();
  LibraryWriter(temporary.library).remove("a");
  EXPECT_THAT(temporary.games(), IsEmpty());
  EXPECT_EQ(snapshot.parts.at(0).segment->game(0).plies, 4);
}

TEST(Library, CheckFindsAnyFlippedByte) {
  TemporaryLibrary temporary;
  temporary.add("a", online_game(1, 4) + online_game(2, 3));
  const std::filesystem::path path = only_segment(temporary);
  const std::string sound = read_file(path);
  std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
  for (std::size_t at = 0; at < sound.size(); ++at) {
    file.seekp(static_cast<std::streamoff>(at)).put(static_cast<char>(sound[at] ^ 0x10)).flush();
    ASSERT_THAT(check_library(temporary.library).faults, ElementsAre(HasSubstr(path.string()))) << at;
    file.seekp(static_cast<std::streamoff>(at)).put(sound[at]).flush();
  }
  EXPECT_THAT(check_library(temporary.library).faults, IsEmpty());
}

TEST(Library, ACutSegmentIsRefusedByName) {
  TemporaryLibrary temporary;
  temporary.add("a", online_game(1, 4));
  const std::filesystem::path path = only_segment(temporary);
  std::filesystem::resize_file(path, 2000);
  EXPECT_THAT(error_of([&] { LibraryReader(temporary.library.directory()).snapshot(); }),
              HasSubstr(path.string() + " is damaged"));
}

TEST(Library, ASegmentThatIsCutOrOverwrittenWhileInUseGivesErrors) {
  survive_truncated_mappings();
  Random random(5);
  TemporaryLibrary temporary;
  temporary.add("a", random_pgns(random, 200));
  const Snapshot snapshot = temporary.library.snapshot();
  const Segment& segment = *snapshot.parts.at(0).segment;
  const auto search = [&] { Search(snapshot.parts, parse_query("Pe4", {{"material", {"KP* v K"}}})); };

  std::fstream(segment.name(), std::ios::in | std::ios::out) << std::string(segment.file_size(), '\xff');
  EXPECT_THAT(error_of(search), HasSubstr("is damaged"));
  EXPECT_THAT(error_of([&] { segment.game(0); }), HasSubstr("is damaged"));
  std::filesystem::resize_file(segment.name(), 100);
  EXPECT_THAT(error_of(search), HasSubstr("cut short while in use"));
}

TEST(Library, SegmentsAreNotSweptAwayWhenTheCatalogueIsLost) {
  TemporaryLibrary temporary;
  temporary.add("a", online_game(1, 4));
  const std::filesystem::path path = only_segment(temporary);
  std::filesystem::remove(Catalogue::path_in(temporary.library.directory()));
  EXPECT_THAT(error_of([&] { temporary.add("b", online_game(2, 4)); }), HasSubstr("nothing was changed"));
  EXPECT_TRUE(std::filesystem::exists(path));
}

}  // namespace
}  // namespace dejaboard::engine
