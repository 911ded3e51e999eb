#pragma once

#include <span>

#include "chess/game.hpp"
#include "segment/format.hpp"

namespace dejaboard::engine {

/// Replays a game and sets its lane in `marks`, which has an element for each moment of its block. Returns
/// the material that the game ends with.
FinalMaterial mark_game(const Game& game, std::size_t lane, std::span<MomentMarks> marks);

}  // namespace dejaboard::engine
