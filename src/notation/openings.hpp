// The names of openings: from a game's own tags, or from its moves.
#pragma once

#include <string>
#include <string_view>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// `Sicilian Defense: Najdorf Variation`, for the last position of openings.txt that the game reaches. Empty
/// for other starts and other rules.
std::string_view opening_by_moves(const Game& game);

/// The name in chess.com's address of an opening, without the moves that follow it.
std::string opening_in_address(std::string_view address);

}  // namespace dejaboard::engine
