#pragma once

#include "chess/game.hpp"

namespace dejaboard::engine {

/// What a record says of the game's end.
struct Termination {
  Ending ending = Ending::unknown;
  /// The record says only "Normal", which rules out a loss on time and an abandoned game.
  bool is_normal = false;
};

/// How the game ended: from its last position if that is mate or stalemate, otherwise from what the record
/// `said`. A win with no stated cause may have been on time, so its ending is unknown.
Ending ending_of(const Game& game, const Position& last, Termination said);

}  // namespace dejaboard::engine
