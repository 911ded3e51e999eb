#pragma once

#include <filesystem>

#include "chess/game.hpp"
#include "platform/fair_semaphore.hpp"
#include "platform/files.hpp"

namespace dejaboard::engine {

/// Returns the directory in which a public site's library keeps its visitors' accounts.
inline std::filesystem::path visitors_in(const std::filesystem::path& library) {
  return library / "visitors";
}

/// The right to send a site one request. Downloads get it in the order that they asked, in this process and
/// in any other that locks the same directory.
class SiteLock {
 public:
  SiteLock(Site site, const std::filesystem::path& locks, const FairSemaphore::WaitListener& on_wait);

 private:
  FairSemaphore::Turn in_process_;
  File among_processes_;
};

}  // namespace dejaboard::engine
