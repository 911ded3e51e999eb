#pragma once

#include <optional>
#include <string_view>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// The game, if a board is given by its moves, as in `1.e4 c5` or a PGN. `typed` is what `as_typed` returns.
/// Throws `InputError` for a move that cannot be played.
std::optional<Game> typed_game(std::string_view typed);

}  // namespace dejaboard::engine
