#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "dejaboard/options.hpp"
#include "dejaboard/stop.hpp"
#include "dejaboard/visitors.hpp"
#include "server/clients.hpp"
#include "server/guard.hpp"
#include "server/remote_games.hpp"

namespace dejaboard {

struct ServerOptions {
  static constexpr int usual_port = 8464;

  /// If set, this is served in place of the library, and nobody may change it.
  std::shared_ptr<const RemoteGames> remote;
  Access access;
  /// With none, the usual port, or a free one if that is taken.
  std::optional<int> port;
  std::uint64_t largest_upload = std::uint64_t{4000} * 1000 * 1000;
  /// With none, 30 seconds for the token's holder and 10 for a visitor.
  std::optional<Seconds> search_timeout;
  /// How long a client without the token may take to send the head of a request.
  Seconds client_timeout{20};
  ClientLimits limits;
  VisitorSettings visitors;

  SiteSettings sites;
  Log log;
  /// May be empty.
  Log access_log;
};

}  // namespace dejaboard
