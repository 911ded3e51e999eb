// What it costs to misremember. A cost is the negative logarithm of how likely a mistake is, so the costs of
// several mistakes add. docs/queries.md has the prices, and docs/performance.md how they were fitted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "query/query.hpp"
#include "search/corpus_statistics.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

using Cost = std::uint32_t;
inline constexpr Cost cost_of_one_nat = 64;
/// The price of every mistake is a multiple of this, so that the kernel can add them exactly in bytes.
inline constexpr Cost cost_step = 4;
/// Exact matches cost less than this and all others more, whatever else speaks for them.
inline constexpr Cost cost_of_a_miss = 1024;

constexpr Cost cost_of(double nats) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative
  return static_cast<Cost>(nats * cost_of_one_nat / cost_step + 0.5) * cost_step;
}

/// 1 for an exact match, falling towards 0.
double score_of(Cost cost);

/// One constrained square, and the price of each way in which it can be wrong.
struct Clue {
  /// A piece that is on the square only more plies away than this explains nothing.
  static constexpr std::size_t memory = 24;
  /// For each of those plies.
  static constexpr Cost aging = cost_of(0.1875);

  Square square;
  PieceSet allowed;
  /// The pieces that might have been meant instead: bishop for knight, rook for queen, and back.
  PieceSet confusable{};
  /// Where a piece remembered one square off would stand. None for a clue that may be empty.
  Bitboard neighbours{};

  Cost slipped = 0;
  Cost confused = 0;
  /// For a piece that is there earlier or later, besides `aging`.
  Cost mistimed = 0;
  Cost invented = 0;

  bool is_of_a_man() const { return neighbours.any(); }

  void serialize(auto& archive) {
    archive(square, allowed, confusable, neighbours, slipped, confused, mistimed, invented);
  }
};

/// The move that the memory hangs on.
struct Anchor {
  /// The piece and the square that it went to, without the marks.
  MovePattern skeleton;
  /// As they were written. With none, the move is only guessed from the first piece of a list.
  std::vector<RecalledMove> moves;
  /// Who most likely played it.
  Color side = Color::white;
  /// For a game without such a move near the moment.
  Cost absent = 0;
  /// The query names a player, who more likely made the move than not.
  bool favours_named_player = false;

  void serialize(auto& archive) { archive(skeleton, moves, side, absent, favours_named_player); }
};

/// The query laid on the board in one way, and read as one kind of memory.
struct Reading {
  Transform transform;
  /// Nothing for a transform that was asked for. Only then can a match be exact.
  Cost price = 0;
  /// For reading the memory as this kind and not as the other. An exact match does not pay it.
  Cost doubt = 0;
  std::vector<Clue> clues{};
  /// A story's pieces are much less sure than those of a careful sketch, which has no anchor.
  std::optional<Anchor> anchor{};
  std::optional<int> year{};
  /// All else that the query asks of a position. These must hold exactly.
  AllOf conditions{};

  void serialize(auto& archive) { archive(transform, price, doubt, clues, anchor, year, conditions); }
};

/// The cheapest first. The costs depend on the games, but not on how they are stored.
std::vector<Reading> readings_of(const Query& query, const CorpusStatistics& statistics);

}  // namespace dejaboard::engine
