#include "server/idle_indexer.hpp"

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <optional>
#include <utility>

namespace dejaboard {
namespace {

constexpr std::chrono::seconds quiet_time(5);

/// Returns false if the server ends first.
bool wait_quiet_time(const std::stop_token& ending) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, ending, quiet_time, [] { return false; });
  return !ending.stop_requested();
}

void index_when_idle(const std::stop_token& ending, const Library& library, const Scheduler& scheduler) {
  // The numbers of games and plies, which tell when the library has changed.
  using Size = std::pair<std::size_t, std::size_t>;
  std::optional<Size> last_seen;
  std::optional<Size> indexed;
  for (std::uint64_t begun = scheduler.begun; wait_quiet_time(ending); begun = scheduler.begun) {
    const Stop stop{.token = ending, .is_abandoned = [&] { return scheduler.begun != begun; }};
    if (scheduler.finished != begun || scheduler.begun != begun) continue;
    try {
      const Games games = library.games({}, stop);
      const std::optional<Size> before = std::exchange(last_seen, Size(games.size(), games.plies()));
      // A library that is still growing will merge its segments, and their indexes would be lost.
      if (last_seen == indexed || (before && before != last_seen)) continue;
      games.index_motifs(stop);
      indexed = last_seen;
    } catch (const std::exception&) {
      // A search will report the fault to someone who can act on it. Only an interruption is worth a retry.
      if (scheduler.begun == begun) indexed = last_seen;
    }
  }
}

}  // namespace

IdleIndexer::IdleIndexer(Library library, const Scheduler& scheduler)
    : thread_([library = std::move(library), &scheduler](const std::stop_token& ending) {
        index_when_idle(ending, library, scheduler);
      }) {}

}  // namespace dejaboard
