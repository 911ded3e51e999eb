#include <fmt/format.h>

#include <charconv>
#include <chrono>
#include <optional>
#include <string_view>

#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "dejaboard/stop.hpp"

namespace dejaboard {

Stop Stop::within(std::optional<Seconds> time) const {
  Stop bounded = *this;
  if (!time) return bounded;
  const Clock::time_point end = Clock::now() + std::chrono::duration_cast<Clock::duration>(*time);
  if (!deadline || end < *deadline) {
    bounded.deadline = end;
    bounded.allowance = *time;
  }
  return bounded;
}

void Stop::check() const {
  if (token.stop_requested() || (is_abandoned && is_abandoned()))
    throw Error(ErrorCode::cancelled, "the search was stopped");
  if (deadline && Clock::now() > *deadline) {
    throw Error(
        ErrorCode::timed_out,
        fmt::format("the search was given up after {:g} s; fewer zones, shifts or games make it quicker",
                    allowance.count()));
  }
}

Seconds parse_seconds(std::string_view text) {
  double seconds = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seconds);
  if (error != std::errc() || end != text.data() + text.size() || !(seconds >= 0.001 && seconds <= 1e6))
    throw InputError(fmt::format("'{}' is not a number of seconds from 0.001 to 1000000", excerpt(text)));
  return Seconds(seconds);
}

}  // namespace dejaboard
