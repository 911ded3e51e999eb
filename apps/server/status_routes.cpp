#include <array>
#include <cstddef>
#include <optional>

#include "server/json_io.hpp"
#include "server/routes.hpp"

namespace dejaboard {

Response get_health(Services& /*services*/, Request& /*request*/) {
  return json_response(json_line({{"status", "ok"}, {"version", version()}}));
}

Response get_access(Services& services, Request& request) {
  constexpr std::array modes{"private", "read-only", "public"};
  const ClientLimits& limits = services.clients.limits();
  const Json stated{{"searches_a_minute", limits.searches_a_minute},
                    {"downloads_an_hour", limits.downloads_an_hour},
                    {"seconds_a_minute", limits.seconds_a_minute},
                    {"search_seconds", services.workshop.visitor_timeout.count()}};
  return json_response(json_line({{"mode", services.remote && request.holds_token
                                               ? "read-only"
                                               : modes.at(static_cast<std::size_t>(services.openness))},
                                  {"may_change", request.holds_token && !services.remote},
                                  {"holds_token", request.holds_token},
                                  {"limits", request.visitor ? stated : Json()}}));
}

Response get_metrics(Services& services, Request& /*request*/) {
  return {200, "text/plain; version=0.0.4; charset=utf-8",
          services.traffic.metrics(services.visitors ? std::optional(services.visitors->counts())
                                                     : std::nullopt)};
}

}  // namespace dejaboard
