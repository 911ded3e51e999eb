#pragma once

#include <span>
#include <string>

#include "notation/diagram.hpp"
#include "picture/drawing.hpp"

namespace dejaboard::engine {

struct BoardView {
  Color bottom = Color::white;
  /// Tinted green.
  Bitboard marked{};
  /// Tinted red.
  Bitboard differing{};
};

/// Adds the 64 squares and what stands on them, without a frame.
void draw_squares(const Diagram& diagram, Cell area, const BoardView& view, Drawing& drawing);

/// Framed boards with their coordinates, in rows when there are several.
Drawing draw_boards(std::span<const Diagram> diagrams, const BoardView& view = {});

struct CaptionedBoard {
  Diagram diagram;
  BoardView view;
  std::string title;
  std::string subtitle;
};

/// On white, three to a row, to be printed.
Drawing draw_sheet(std::span<const CaptionedBoard> boards);

/// The lighter of the two tones of a tile's squares.
Paint paint_of(Fill fill);

}  // namespace dejaboard::engine
