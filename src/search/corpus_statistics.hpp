#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "search/rarity.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

/// All that a plan needs to know of the games that it will search.
struct CorpusStatistics {
  std::size_t games = 0;
  /// Those that have any of the games, perhaps more than once.
  std::vector<std::string_view> collections{};
  /// In how many games one of the pieces ever stands on the square. Only plans for near misses ask.
  std::function<std::size_t(PieceSet, Square)> games_with = [](PieceSet, Square) { return std::size_t{0}; };
  Rarity rarity{};

  /// The parts must outlive it.
  static CorpusStatistics of(std::span<const Part> parts);
};

std::size_t games_with_visit(const Part& part, PieceSet pieces, Square square);

}  // namespace dejaboard::engine
