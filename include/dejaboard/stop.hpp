#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string_view>
#include <version>

#ifdef __cpp_lib_jthread
#include <stop_token>
#endif

#include "dejaboard/export.hpp"

namespace dejaboard {

using Seconds = std::chrono::duration<double>;

/// Tells a search or any other operation when to give up. A default one never does. Safe to share between
/// threads.
struct DEJABOARD_API Stop {
  using Clock = std::chrono::steady_clock;

#ifdef __cpp_lib_jthread  // libc++ has had std::stop_token only since version 20
  std::stop_token token{};
#endif
  /// Called very often, from any of the operation's threads, so it must be quick.
  std::function<bool()> is_abandoned{};
  std::optional<Clock::time_point> deadline{};
  /// The time that `deadline` allowed, for the message.
  Seconds allowance{};

  /// Returns a copy whose deadline is at most `time` from now.
  Stop within(std::optional<Seconds> time) const;

  /// Throws `Error`, with the code `cancelled` or `timed_out`, if the operation should end.
  void check() const;
};

/// Reads a time such as `30` or `0.5`, from a millisecond to a million seconds. Throws `InputError`.
DEJABOARD_API Seconds parse_seconds(std::string_view text);

}  // namespace dejaboard
