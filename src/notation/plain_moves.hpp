#pragma once

#include <string_view>

#include "notation/game.hpp"

namespace dejaboard {

/// The importer's tuned path: plays the move numbers and ordinary legal moves that `text` begins with,
/// adds them to `game`, and gives how many bytes they took. It stops before anything else, which the
/// lexer and `parse_san` then read. Needs a position that `takes_plain_moves`.
std::size_t read_plain_moves(std::string_view text, Position& position, Game& game);

}  // namespace dejaboard
