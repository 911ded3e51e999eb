#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "dejaboard/options.hpp"
#include "dejaboard/stop.hpp"
#include "server/guard.hpp"

namespace dejaboard {

struct ServerOptions {
  static constexpr int usual_port = 8464;

  Access access;
  /// With none, the usual port, or a free one if that is taken.
  std::optional<int> port;
  std::uint64_t largest_upload = std::uint64_t{4000} * 1000 * 1000;
  Seconds search_timeout{30};

  SiteSettings sites;
  Log log;
};

}  // namespace dejaboard
