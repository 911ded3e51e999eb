// Finds a position in a game's text, and cuts the text there. The text must come from `tidy_pgn`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "chess/game.hpp"
#include "notation/pgn/lines.hpp"

namespace dejaboard::engine {

/// The position that an export has marked as its hit, if there is one. `game` was read from `pgn`.
std::optional<LinePlace> marked_place(std::string_view pgn, const Game& game);

/// Returns a game that is set up at `start`, with the moves, comments and variations that follow in that
/// line. `start` may also be a variation's number with the ply before its first move. A variation has no
/// result, so it ends in `*`.
std::string pgn_from(std::string_view pgn, const Game& game, LinePlace start);

}  // namespace dejaboard::engine
