#pragma once

#include <string>
#include <string_view>

#include "chess/position.hpp"

namespace dejaboard::engine {

/// Reads the board field alone. Throws `InputError`, naming the rank and the symbol.
Board parse_fen_board(std::string_view field);

/// Reads a FEN; the fields after the board may be missing. Castling rights may be `KQkq` or rook files.
/// Crazyhouse pockets (`[Qp]` or a ninth rank), `~` and check counters are accepted. Throws `InputError`.
Setup parse_fen(std::string_view text);

/// Squares in a row with digits for runs of empty ones, as in a FEN rank.
std::string run_length_encode(const std::array<Piece, 8>& row);
/// Throws `InputError`, calling the row `name`.
std::array<Piece, 8> run_length_decode(std::string_view text, std::string_view name);

std::string to_fen(const Board& board);

/// Six fields, without pockets. The en passant square is given only when the capture is legal.
std::string to_fen(const Position& position);

}  // namespace dejaboard::engine
