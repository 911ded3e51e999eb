#include "server/traffic.hpp"

#include <fmt/format.h>

#include <cstddef>

#include "dejaboard/jobs.hpp"

namespace dejaboard {
namespace {

std::string heading(std::string_view name, std::string_view type, std::string_view help) {
  return fmt::format("# HELP dejaboard_{0} {2}\n# TYPE dejaboard_{0} {1}\n", name, type, help);
}

std::string single(std::string_view name, std::string_view type, std::string_view help, std::uint64_t value) {
  return heading(name, type, help) + fmt::format("dejaboard_{} {}\n", name, value);
}

}  // namespace

void Traffic::record(const Request& request, unsigned status) {
  const double seconds = Seconds(Stop::Clock::now() - request.arrived).count();
  if (access_log_) {
    access_log_(fmt::format("{} {} {} {} {} {:.1f}ms", to_rfc3339(Job::now()), request.address,
                            request.route.first, request.route.second, status, 1000 * seconds));
  }
  const std::scoped_lock lock(mutex_);
  RouteCounts& counts = routes_[request.route];
  ++counts.by_status[status];
  counts.seconds += seconds;
  for (std::size_t bucket = 0; bucket < bounds.size(); ++bucket)
    counts.within[bucket] += seconds <= bounds[bucket] ? 1 : 0;
}

std::string Traffic::metrics(const std::optional<VisitorCounts>& visitors) const {
  std::string requests = heading("requests_total", "counter", "Requests answered.");
  std::string times =
      heading("request_seconds", "histogram", "From a request's head to the start of its answer.");
  const std::scoped_lock lock(mutex_);
  for (const auto& [route, counts] : routes_) {
    const std::string labels = fmt::format(R"(method="{}",route="{}")", route.first, route.second);
    std::uint64_t total = 0;
    for (const auto& [status, count] : counts.by_status) {
      requests += fmt::format("dejaboard_requests_total{{{},status=\"{}\"}} {}\n", labels, status, count);
      total += count;
    }
    for (std::size_t bucket = 0; bucket < bounds.size(); ++bucket)
      times += fmt::format("dejaboard_request_seconds_bucket{{{},le=\"{}\"}} {}\n", labels, bounds[bucket],
                           counts.within[bucket]);
    times += fmt::format(
        "dejaboard_request_seconds_bucket{{{0},le=\"+Inf\"}} {1}\n"
        "dejaboard_request_seconds_sum{{{0}}} {2}\n"
        "dejaboard_request_seconds_count{{{0}}} {1}\n",
        labels, total, counts.seconds);
  }
  if (!visitors) return requests + times;
  return requests + times + single("accounts", "gauge", "Visitors' accounts on disk.", visitors->accounts) +
         single("account_bytes", "gauge", "The disk that they take.", visitors->bytes) +
         single("open_segments", "gauge", "Their segments that are mapped.", visitors->open_segments) +
         single("downloads", "gauge", "Visitors' downloads that run or wait.", visitors->downloads) +
         single("evictions_total", "counter", "Accounts evicted.", visitors->evictions);
}

}  // namespace dejaboard
