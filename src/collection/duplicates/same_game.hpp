#pragma once

#include "chess/game.hpp"

namespace dejaboard::engine {

/// Whether two records are shown as one game: they have the same start, the moves of one begin with the
/// other's, and their headers do not contradict each other. The fewer the moves, the more the headers must
/// agree.
bool are_one_game(const Game& a, const Game& b);

/// A quick filter. It returns false only if neither game's moves begin with the other's.
inline bool may_share_moves(const Game& a, const Game& b) {
  // Each ply has a step or more, so both games have a step at this position.
  const std::size_t common = a.plies < b.plies ? a.plies : b.plies;
  return common == 0 || a.steps[common - 1] == b.steps[common - 1];
}

}  // namespace dejaboard::engine
