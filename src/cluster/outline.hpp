#pragma once

#include <cstdint>
#include <limits>

#include "query/game_filter.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

/// What a manifest says of a segment, so that much can be decided without it.
struct ShardOutline {
  std::size_t games = 0;
  std::size_t bytes = 0;
  /// `PlayTime` keys, over the games with a date.
  std::uint64_t earliest = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t latest = 0;
  bool has_undated = false;
  /// Over the games with both ratings: the highest of the weaker players', and the lowest of the stronger.
  int best_weaker = 0;
  int worst_stronger = std::numeric_limits<int>::max();
  /// A bit for each `Speed`.
  unsigned speeds = 0;
  bool has_sidelines = false;
  /// Without such keys on either side, two records can be duplicates only by their ids.
  bool has_even_traits = false;

  /// All but `has_even_traits`.
  static ShardOutline of(const Segment& segment);

  /// False only if no game passes.
  bool may_pass(const GameFilter& filter) const;
  /// Records that are years apart are never one game.
  bool may_share_a_game_with(const ShardOutline& other) const;
};

}  // namespace dejaboard::engine
