#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "dejaboard/visitors.hpp"
#include "server/http.hpp"

namespace dejaboard {

/// Counts and logs the requests that were answered. It sees only a route's own name, never what was asked of
/// it. Safe to share between threads.
class Traffic {
 public:
  /// `access_log` may be empty.
  explicit Traffic(Log access_log) : access_log_(std::move(access_log)) {}

  void record(const Request& request, unsigned status);
  /// In Prometheus's text format.
  std::string metrics(const std::optional<VisitorCounts>& visitors) const;

 private:
  static constexpr std::array bounds{0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10.0};

  struct RouteCounts {
    std::map<unsigned, std::uint64_t> by_status;
    /// How many took at most each of `bounds`.
    std::array<std::uint64_t, bounds.size()> within{};
    double seconds = 0;
  };

  Log access_log_;
  mutable std::mutex mutex_;
  /// By method and route.
  std::map<std::pair<std::string_view, std::string_view>, RouteCounts> routes_;
};

}  // namespace dejaboard
