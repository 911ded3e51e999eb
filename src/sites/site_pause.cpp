#include "sites/site_pause.hpp"

#include <cstdint>
#include <fstream>

namespace dejaboard::engine {
namespace {

std::int64_t unix_milliseconds() {
  return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now().time_since_epoch())
      .count();
}

}  // namespace

SitePause::SitePause(Site site, const std::filesystem::path& library)
    : path_(library / (site == Site::lichess ? "lichess.pause" : "chess.com.pause")) {}

void SitePause::begin(std::chrono::milliseconds length) const {
  const std::int64_t now = unix_milliseconds();
  std::ofstream(path_) << now << ' ' << now + length.count() << '\n';
}

std::chrono::milliseconds SitePause::remaining() const {
  std::int64_t start = 0;
  std::int64_t end = 0;
  std::ifstream(path_) >> start >> end;
  const std::int64_t now = unix_milliseconds();
  // A start in the future means that the clock was set back, which must not lengthen the pause.
  return std::chrono::milliseconds(start <= now && now < end ? end - now : 0);
}

}  // namespace dejaboard::engine
