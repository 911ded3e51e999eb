#pragma once

#include "chess/game.hpp"

namespace dejaboard::engine {

/// What a record says of the game's end.
struct Termination {
  Ending ending = Ending::unknown;
  /// It says only that the game was played out in the normal way.
  bool is_normal = false;
};

/// From the last position where that settles it, and else from `said`. A bare win may have been on time, so
/// its ending is unknown.
Ending ending_of(const Game& game, const Position& last, Termination said);

}  // namespace dejaboard::engine
