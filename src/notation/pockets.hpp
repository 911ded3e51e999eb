// The pieces in hand of a crazyhouse position.
#pragma once

#include <string>

#include "chess/position.hpp"

namespace dejaboard::engine {

/// Such as `QPn`. Empty in other variants.
std::string pocket_letters(const Setup& setup);

/// A FEN that a game can go on from. In crazyhouse it has the pockets, and a `~` after each promoted piece.
std::string to_fen_with_pockets(const Position& position);

}  // namespace dejaboard::engine
