#pragma once

#include "chess/game.hpp"

namespace dejaboard::engine {

/// Whether two records are shown as one game: they have the same start, the moves of one begin with the
/// other's, and their headers do not contradict each other. The fewer the moves, the more the headers must
/// agree.
bool are_one_game(const Game& a, const Game& b);

}  // namespace dejaboard::engine
