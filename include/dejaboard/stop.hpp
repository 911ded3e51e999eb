#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <stop_token>
#include <string_view>

#include "dejaboard/export.hpp"

namespace dejaboard {

using Seconds = std::chrono::duration<double>;

/// Tells a search when to give up. A default one never does. Safe to share between threads.
struct DEJABOARD_API Stop {
  using Clock = std::chrono::steady_clock;

  std::stop_token token{};
  /// Asked very often, from any of the search's threads, so it must be quick.
  std::function<bool()> is_abandoned{};
  std::optional<Clock::time_point> deadline{};
  /// The time that `deadline` allowed, for the message.
  Seconds allowance{};

  /// The same, with a deadline at most `time` from now.
  Stop within(std::optional<Seconds> time) const;

  /// Throws `Error`, with the code `cancelled` or `timed_out`, if the search should end.
  void check() const;
};

/// Reads a time such as `30` or `0.5`, from a millisecond to a million seconds. Throws `InputError`.
DEJABOARD_API Seconds parse_seconds(std::string_view text);

}  // namespace dejaboard
