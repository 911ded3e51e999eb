#pragma once

#include <chrono>
#include <filesystem>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// The time for which a site must not be asked after it has answered 429. It is kept in a file of the
/// library, so it outlasts the download that was refused and that download's process. Use it only while
/// holding the right to ask the site.
class SitePause {
 public:
  SitePause(Site site, const std::filesystem::path& library);

  /// Starts a pause. A failure to write it is ignored, since the caller waits anyway.
  void begin(std::chrono::milliseconds length) const;
  /// Returns zero if there is no pause.
  std::chrono::milliseconds remaining() const;

 private:
  std::filesystem::path path_;
};

}  // namespace dejaboard::engine
