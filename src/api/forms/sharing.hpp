// What is needed to send someone a position of a game.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "chess/game.hpp"
#include "dejaboard/stop.hpp"

namespace dejaboard::engine {

/// A position in a game's main line, or in a variation.
struct SharedPlace {
  /// Half-moves from the start, along the variation if there is one.
  std::size_t ply = 0;
  /// How many half-moves the variation shares with the main line.
  std::size_t branch = 0;
  /// All its moves from there, in SAN, with spaces between them. Empty in the main line.
  std::string variation{};
  /// The side at the bottom of the board.
  Color side = Color::white;
};

struct Sharing {
  /// The game in few characters: who played where and when, the main line, and the place's variation. It has
  /// none of the record's comments, other variations or other tags, which may be private.
  std::string short_pgn;
  /// The game on its own site, at the place or where its variation begins.
  std::optional<std::string> link;
  /// Lichess's analysis board at the place. Absent for a variant that it cannot be given.
  std::optional<std::string> analysis;
};

/// Throws `InputError` if the game has no such place.
Sharing sharing_of(const Game& game, const SharedPlace& place, const Stop& stop);

}  // namespace dejaboard::engine
