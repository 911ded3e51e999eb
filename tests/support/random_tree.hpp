#pragma once

#include <string>
#include <vector>

#include "reference/reference.hpp"
#include "support/random.hpp"

namespace dejaboard::engine {

/// A random game with variations and notes, and the lines that its text was written from.
struct RandomTree {
  struct Line {
    reference::ReplayedGame replayed;
    /// How many half-moves it shares with the main line.
    std::size_t shared_plies = 0;
  };

  /// `tags` are the PGN's. The variations have null moves, and some end in an illegal move.
  RandomTree(Random& random, const Game& game, const std::string& tags);

  std::string pgn;
  /// The main line, and then the others in the order of the text.
  std::vector<Line> lines;
};

/// `count` of `random_pgn` as trees, in one text.
std::string random_trees(Random& random, int count);

}  // namespace dejaboard::engine
