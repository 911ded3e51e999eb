// Reading a clock's setting as people write it.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// What a time control means by a number up to 180 that has no unit. Larger ones are seconds.
enum class BareTime : std::uint8_t {
  /// As the PGN standard and the playing sites have it.
  seconds,
  /// As organisers write it for a broadcast.
  minutes,
  /// Whichever is a clock that people use: `90+30` and `3+2` are minutes, `60+0` and `180+2` seconds.
  likelier,
};

/// A player's time, in seconds.
struct TimeControl {
  /// All the periods together.
  double base = 0;
  /// The increment or the delay.
  double per_move = 0;
};

/// Reads the standard's forms, and others such as `5400/40+30`, `G/90 d5`, `1:30:00`, `15'+10"` and
/// `90 min for 40 moves + 30 s`. Returns nothing if the text names no time, or a sandglass.
std::optional<TimeControl> parse_time_control(std::string_view text, BareTime bare);

/// Classes a clock as the site would. Without a site, blitz, rapid and classical are FIDE's.
Speed speed_of(TimeControl clock, Site site);

}  // namespace dejaboard::engine
