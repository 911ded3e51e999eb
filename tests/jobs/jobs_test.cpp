#include "dejaboard/jobs.hpp"

#include <chrono>
#include <future>
#include <mutex>
#include <thread>

#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

TEST(Jobs, AStopEndsTheWaitForAnotherWriter) {
  const TemporaryLibrary folder;
  const Library library(folder.library.directory());
  const std::vector<std::string> classics{source_directory / "examples/classics.pgn"};
  library.import_files(classics, "first");

  // This import holds the library's write lock until it is released.
  std::promise<void> started;
  std::promise<void> release;
  std::once_flag once;
  const auto block = [&](const Progress&) {
    std::call_once(once, [&] {
      started.set_value();
      release.get_future().wait();
    });
  };
  std::thread writer([&] { library.import_files(classics, "second", {.on_progress = block}); });
  started.get_future().wait();

  const Jobs jobs(library, {}, [](const std::string&) {});
  const dejaboard::Upload upload = jobs.begin_upload("third");
  upload.append("1. e4 *");
  const std::string id = jobs.submit_import(upload, "third", "third.pgn", false).id;
  const auto soon = [] { return Stop().within(Seconds(0.05)); };
  const auto never = [](const Job&) { return false; };
  constexpr std::chrono::minutes timeout(2);
  EXPECT_EQ(code_of([&] { jobs.wait_for(id, timeout, never, soon()); }), ErrorCode::timed_out);
  EXPECT_EQ(code_of([&] { jobs.remove_collection("first", soon()); }), ErrorCode::timed_out);
  EXPECT_EQ(code_of([&] { jobs.cancel(id, {.is_abandoned = [] { return true; }}); }), ErrorCode::cancelled);

  release.set_value();
  writer.join();
  // The stop ended only the wait: the job was still cancelled.
  EXPECT_EQ(jobs.wait_for(id, timeout, never).value_or(Job()).state, Job::State::cancelled);
  EXPECT_EQ(library.collections().size(), 2);
}

}  // namespace
}  // namespace dejaboard::engine
