#pragma once

#include <cstdint>
#include <limits>

#include "query/game_filter.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

/// A summary of a segment, kept in the manifest, with which searches and imports can skip the segment.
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
  /// Whether any record has an even trait (see `Traits`). If no shard has, only ids need comparing.
  bool has_even_traits = false;

  /// Fills in all but `has_even_traits`.
  static ShardOutline of(const Segment& segment);

  /// False only if no game passes.
  bool may_pass(const GameFilter& filter) const;
  /// False if all their dates are years apart, since such records are never one game.
  bool may_share_a_game_with(const ShardOutline& other) const;
};

}  // namespace dejaboard::engine
