#pragma once

#include <optional>
#include <vector>

#include "chess/pattern.hpp"

namespace dejaboard {

/// "One of these pieces stands somewhere on these squares."
struct Zone {
  PieceSet pieces;
  Bitboard squares;

  bool matches(const Board& board) const {
    for (const Square square : squares) {
      if (pieces.contains(board[square])) return true;
    }
    return false;
  }
  bool operator==(const Zone&) const = default;
};

/// All that a user can write down about one position.
struct Sketch {
  Pattern pattern;
  std::vector<Zone> zones;
  std::optional<Color> turn;

  /// The squares that the pattern or a zone speaks of.
  Bitboard constrained() const {
    Bitboard squares = pattern.constrained();
    for (const Zone& zone : zones) squares |= zone.squares;
    return squares;
  }

  bool matches(const Board& board, Color to_move) const {
    if (turn.value_or(to_move) != to_move || !pattern.matches(board)) return false;
    for (const Zone& zone : zones) {
      if (!zone.matches(board)) return false;
    }
    return true;
  }
  bool operator==(const Sketch&) const = default;
};

}  // namespace dejaboard
