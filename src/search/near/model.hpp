#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "query/query.hpp"
#include "segment/segment.hpp"

// What it costs to misremember. A cost is the negative logarithm of how likely a mistake is, so the
// costs of several mistakes add.
namespace dejaboard::engine {

using Cost = std::uint32_t;
inline constexpr Cost cost_of_one_nat = 64;
/// The price of every mistake is a multiple of this, so that the kernel can add them exactly in bytes.
inline constexpr Cost cost_step = 8;

/// 1 for no cost, falling towards 0.
double score_of(Cost cost);

/// One constrained square, and the price of each way in which it can be wrong.
struct Clue {
  /// A piece that left the square longer ago than this many plies explains nothing.
  static constexpr std::size_t memory = 24;

  Square square;
  PieceSet allowed;
  /// The pieces that might have been meant instead: bishop for knight, rook for queen, and back.
  PieceSet confusable;
  /// Where a piece remembered one square off would stand. None for a clue that may be empty.
  Bitboard neighbours;

  Cost slipped = 0;
  Cost confused = 0;
  /// For a piece that has only just left; `aging` more for each ply since.
  Cost stale = 0;
  Cost aging = 0;
  Cost invented = 0;
  /// Added to `slipped` and `invented` when another piece stands on the square.
  Cost occupied = 0;

  Cost least() const { return neighbours.any() ? std::min({slipped, confused, stale}) : invented; }

  void serialize(auto& archive) {
    archive(square, allowed, confusable, neighbours, slipped, confused, stale, aging, invented, occupied);
  }
};

/// The query laid on the board in one way.
struct Reading {
  Transform transform;
  /// Nothing for a transform that was asked for.
  Cost price = 0;
  std::vector<Clue> clues;
  /// All else that the query asks of a position. These must hold exactly.
  AllOf conditions;

  void serialize(auto& archive) { archive(transform, price, clues, conditions); }
};

/// The cheapest first. The costs depend on the games, but not on how they are stored.
std::vector<Reading> readings_of(const Query& query, std::span<const Part> parts);

/// How a wrong clue is best explained.
struct Mistake {
  enum class Kind : std::uint8_t { invented, confused, slipped, stale };
  Kind kind = Kind::invented;
  Cost cost = 0;
};

/// `has_neighbour` says that such a piece stands next to the square and answers no other clue.
/// `age` is how many plies ago it last stood on the square: more than `Clue::memory` if never.
inline Mistake cheapest_mistake(const Clue& clue, Piece found, bool has_neighbour, std::size_t age) {
  const Cost occupied = found == Piece::none ? 0 : clue.occupied;
  Mistake best{Mistake::Kind::invented, clue.invented + occupied};
  const auto consider = [&](bool applies, Mistake::Kind kind, Cost cost) {
    if (applies && cost < best.cost) best = {kind, cost};
  };
  consider(clue.confusable.contains(found), Mistake::Kind::confused, clue.confused);
  consider(has_neighbour, Mistake::Kind::slipped, clue.slipped + occupied);
  consider(age <= Clue::memory && clue.neighbours.any(), Mistake::Kind::stale,
           clue.stale + clue.aging * static_cast<Cost>(age));
  return best;
}

/// Separates near misses with like mistakes: the same clues are likelier to come from a board with
/// fewer men to choose among. An exact match pays nothing.
Cost crowding_cost(std::size_t men);

}  // namespace dejaboard::engine
