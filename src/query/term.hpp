#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "chess/pattern.hpp"
#include "chess/transform.hpp"

namespace dejaboard::engine {

/// A set of squares or a number, worked out from a whole board. A comparison is every square or none.
struct Term {
  enum class Op : std::uint8_t {
    // Sets.
    /// The members of `squares` that hold one of `pieces`.
    holding,
    /// The squares of the move just played, and that of the piece that it took.
    from,
    to,
    taken,
    passed,
    isolated,
    doubled,
    complement,
    both,
    either,
    attacks,
    attacked_by,
    xray,
    between,
    around,
    /// The operand, moved one square.
    up,
    down,
    left,
    right,
    /// All the squares further up, or down, its files.
    above,
    below,
    /// The squares to which the pieces on the operand can legally move.
    legal,
    /// The pieces on the operand that the other side wins material by taking.
    hanging,
    /// The operand, a set or a number, `number` plies on. Past either end of the game the board is as it is
    /// there, and no move was played.
    elsewhen,
    // Numbers.
    literal,
    count,
    value,
    sum,
    difference,
    /// The material won by the best move from the first operand to the second: after the captures on that
    /// square, or after those anywhere. See chess/exchanges.hpp.
    exchange,
    gain,
    // Comparisons.
    less,
    equal,
  };

  Op op = Op::holding;
  std::vector<Term> operands{};
  PieceSet pieces = PieceSet::anything();
  Bitboard squares = Bitboard::all();
  int number = 0;

  static Term holding(PieceSet pieces, Bitboard squares = Bitboard::all()) {
    return {Op::holding, {}, pieces, squares};
  }

  /// The squares that a shift must keep on the board.
  Bitboard constrained() const;
  void transform(const Transform& transform);
  std::size_t size() const;

  void serialize(auto& archive) { archive(op, operands, pieces, squares, number); }
  bool operator==(const Term& other) const;
};

}  // namespace dejaboard::engine
