// Reads the positions in a picture: a screenshot, a book's diagram, or a photograph of either.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "chess/board.hpp"
#include "chess/pattern.hpp"
#include "dejaboard/stop.hpp"
#include "vision/homography.hpp"

namespace dejaboard::engine {

struct BoardReading {
  /// The first is the top left one when the pieces are upright, even in a picture that lies on its side.
  Corners corners;
  Board board;
  /// Each square's content on `board`, and any others that it may have.
  Pattern choices;
  Color bottom = Color::white;
  bool is_bottom_sure = false;

  /// The same picture, if the other side was at the bottom.
  BoardReading turned_round() const;
};

/// What the user knows better.
struct ReadingHints {
  /// With these no board is looked for. They must go clockwise round a convex shape.
  std::optional<Corners> corners{};
  std::optional<Color> bottom{};
};

inline constexpr std::size_t most_boards_read = 40;

/// In the order of `find_boards`, but with any empty boards last.
std::vector<BoardReading> read_boards(GreyImage image, const ReadingHints& hints, const Stop& stop);

}  // namespace dejaboard::engine
