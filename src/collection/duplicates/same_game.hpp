#pragma once

#include <span>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// Whether two records may be shown as one game: they have the same start, the moves of one begin with the
/// other's, and their headers do not contradict each other. The fewer the moves, the more the headers must
/// agree.
bool are_compatible(const Game& a, const Game& b);

/// Whether two compatible records have enough in common to be recognised as copies. Such records always share
/// a key: see `Traits`.
bool are_linked(const Game& first, const Game& second);

/// Whether two sets of copies are one game: all pairs are compatible, and some pair is linked. One compatible
/// pair is not enough, because a record without a result is compatible with both a win and a loss.
bool are_one_game(std::span<const Game> copies, std::span<const Game> others);

/// A quick filter. It returns false only if neither game's moves begin with the other's.
inline bool may_share_moves(const Game& a, const Game& b) {
  // Each ply has a step or more, so both games have a step at this position.
  const std::size_t common = a.plies < b.plies ? a.plies : b.plies;
  return common == 0 || a.steps[common - 1] == b.steps[common - 1];
}

}  // namespace dejaboard::engine
