#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "search/collectors/best_games.hpp"
#include "search/collectors/line_hits.hpp"
#include "search/collectors/tallies.hpp"

namespace dejaboard::engine {

/// Counts the games that match, or that `--near` ranks.
struct GameCount {
  std::size_t games = 0;
  /// The games that match only in variations, whether or not they are among `games`.
  std::size_t in_variations = 0;

  void collect(LaneMask lanes) { games += static_cast<std::size_t>(std::popcount(lanes)); }
  void merge(const GameCount& other) {
    games += other.games;
    in_variations += other.in_variations;
  }
  void serialize(auto& archive) { archive(games, in_variations); }
};

/// What the collectors have gathered from some of the games. It holds no pointers, so it can be sent to
/// another process. The partials of one plan merge to the same result in any order.
struct Partial {
  GameCount count{};
  BestGames best{};
  Tallies tallies{};
  /// For a fuzzy search: how many games pass each of its checks.
  std::vector<std::size_t> passing{};
  /// A scan of lines gathers only these.
  LineHits lines{};

  /// Adds a block's exact matches. The tallies are left to an `Aggregator`, since they need the matching
  /// moments.
  void collect(const Segment& segment, std::uint32_t part, std::size_t block, LaneMask lanes) {
    count.collect(lanes);
    best.collect(segment, part, block, lanes);
  }

  void merge(const Partial& other) {
    count.merge(other.count);
    best.merge(other.best);
    tallies.merge(other.tallies);
    lines.merge(other.lines);
    passing.resize(std::max(passing.size(), other.passing.size()));
    for (std::size_t check = 0; check < other.passing.size(); ++check) passing[check] += other.passing[check];
  }

  void serialize(auto& archive) { archive(count, best, tallies, passing, lines); }
};

}  // namespace dejaboard::engine
