// What chess/exchanges.hpp means, found by trying every move of a `Position`.
#pragma once

#include "chess/board.hpp"
#include "chess/square.hpp"

namespace dejaboard::engine::reference {

Bitboard legal_destinations(const Board& board, Bitboard from);
int best_gain(const Board& board, Bitboard from, Bitboard to, int free_plies);
Bitboard hanging_pieces(const Board& board, Bitboard squares);

}  // namespace dejaboard::engine::reference
