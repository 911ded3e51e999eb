// What a term means, computed square by square.
#pragma once

#include <cstdint>
#include <functional>

#include "reference/reference.hpp"

namespace dejaboard::engine::reference {

/// Applies a transform to squares, and notes whether they stay on the board.
struct Laying {
  Transform transform;
  bool fits = true;
  bool names_a_square = false;

  Square lay(Square square);
  /// The whole board and the squares of one shade name no square.
  Bitboard lay(Bitboard squares);
};

/// Returns a set's bits or a number. The ply may lie outside the game.
using TermValue = std::function<std::uint64_t(const ReplayedGame& game, int ply)>;
TermValue value_of(const Term& term, Laying& laying);

}  // namespace dejaboard::engine::reference
