#pragma once

#include <cstddef>
#include <vector>

#include "collection/snapshot.hpp"
#include "notation/move_notes.hpp"

namespace dejaboard::engine {

/// A game with all that its copies have: the variations of each, the main line's comments and marks from the
/// best that has any, and its clocks likewise.
struct GameTree {
  /// `parent`, `first_ply` and `steps` are as in `Variation`.
  struct Line {
    std::size_t parent = 0;
    std::size_t first_ply = 0;
    std::vector<Step> steps{};
    /// As from `decode_notes`.
    std::vector<MoveNotes> notes{};
  };

  explicit GameTree(GamePlace place);

  /// The position before a line's first move.
  Position start_of(const Line& line) const;

  Game game;
  /// The main line comes first, and each other after its parent.
  std::vector<Line> lines;
};

}  // namespace dejaboard::engine
