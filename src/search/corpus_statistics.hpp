#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dejaboard/stop.hpp"
#include "query/name_query.hpp"
#include "search/rarity.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

/// All that a plan needs to know of the games that it will search.
struct CorpusStatistics {
  std::size_t games = 0;
  /// Whether any copy of any of them has a variation.
  bool has_variations = false;
  /// The names of the collections that the games are in. A name may be repeated.
  std::vector<std::string_view> collections{};
  /// In how many games one of the pieces ever stands on the square. Only plans for near misses ask.
  std::function<std::size_t(PieceSet, Square)> games_with = [](PieceSet, Square) { return std::size_t{0}; };
  Rarity rarity{};
  /// The `spellings` for a player's name.
  std::function<std::vector<std::string>(const NameQuery&)> spellings = [](const NameQuery&) {
    return std::vector<std::string>();
  };

  /// The parts must outlive the result. Its functions check `stop`.
  static CorpusStatistics of(std::span<const Part> parts, const Stop& stop = {});
};

std::size_t games_with_visit(const Part& part, PieceSet pieces, Square square);

}  // namespace dejaboard::engine
