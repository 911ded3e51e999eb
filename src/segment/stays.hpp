// The index of stays. A stay is the moments for which one piece stands on one square.
#pragma once

#include <cstdint>
#include <span>

#include "segment/format.hpp"

namespace dejaboard::engine {

/// The stays of one placement in one stretch of blocks. Each game that has the placement has one arrival and
/// one departure, in the order of the slots.
struct Stays {
  /// For each block of the stretch, the games that have it.
  const LaneMask* visits = nullptr;
  /// How many games that is. `format::stay_padding` bytes may be read past the arrivals and departures.
  std::size_t games = 0;
  /// The first moment with the piece. Null if that is the start in every game.
  const std::uint8_t* arrivals = nullptr;
  /// The moment after the last with the piece, or `format::never_leaves`.
  const std::uint8_t* departures = nullptr;
  /// In the order of the slots, and then of time.
  std::span<const StayGap> gaps{};
};

}  // namespace dejaboard::engine
