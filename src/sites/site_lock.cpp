#include "sites/site_lock.hpp"

#include <string>

namespace dejaboard::engine {
namespace {

FairSemaphore& semaphore_of(Site site) {
  static FairSemaphore chess_com;
  static FairSemaphore lichess;
  return site == Site::lichess ? lichess : chess_com;
}

File lock_for(Site site, const std::filesystem::path& locks, const std::string& purpose) {
  return {locks / ((site == Site::lichess ? "lichess-" : "chess.com-") + purpose + ".lock"),
          File::Mode::lock};
}

}  // namespace

SiteLock::SiteLock(Site site, const std::filesystem::path& locks, const FairSemaphore::WaitListener& on_wait)
    : in_process_(semaphore_of(site), on_wait), among_processes_(lock_for(site, locks, "turn")) {
  // A process holds the gate while it waits, so a busy process cannot take the lock straight back.
  const File gate = lock_for(site, locks, "gate");
  gate.lock([&] { on_wait(2); });
  among_processes_.lock([&] { on_wait(1); });
}

}  // namespace dejaboard::engine
