#pragma once

#include <cstdint>
#include <string_view>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// What a `TimeControl` tag means by a number without a unit.
enum class BareTime : std::uint8_t {
  seconds,
  /// A number up to 180 means minutes, as organisers write it for a broadcast.
  often_minutes,
};

/// Classes a `TimeControl` tag as its site would; as Lichess would when there is no site.
/// It reads the standard's forms, and words such as `90 min for 40 moves + 30 s`.
Speed speed_of(std::string_view time_control, Site site, BareTime bare = BareTime::seconds);

}  // namespace dejaboard::engine
