// Weighs what each square looks like against what a game of chess allows: one king a side, no pawn on a back
// rank, and seldom a third rook. None of that is a rule here, so a clear picture of an odd board is read as
// it is.
#pragma once

#include <array>

#include "chess/board.hpp"
#include "chess/pattern.hpp"

namespace dejaboard::engine {

/// For each square, the logarithm of the probability of each of its 13 contents.
using SquareLooks = std::array<std::array<float, 13>, 64>;

struct LikeliestBoard {
  Board board;
  /// Each square's content on `board`, and any others that are nearly as likely.
  Pattern choices;
};

LikeliestBoard likeliest_board(const SquareLooks& looks);

}  // namespace dejaboard::engine
