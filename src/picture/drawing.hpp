#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "chess/board.hpp"
#include "dejaboard/stop.hpp"

namespace dejaboard::engine {

struct Paint {
  std::uint32_t rgb = 0;
  /// Zero paints nothing.
  double opacity = 0;
};
constexpr Paint solid(std::uint32_t rgb) { return {rgb, 1}; }

/// A square area, from its top left corner.
struct Cell {
  double x = 0;
  double y = 0;
  double size = 0;

  /// The square with the same centre whose side is `share` of this one's.
  Cell inner(double share) const {
    return {x + size * (1 - share) / 2, y + size * (1 - share) / 2, size * share};
  }
};

struct Box {
  double x, y, width, height;
  Paint fill;
  Paint stroke{};
  double stroke_width = 0;

  static Box over(Cell cell, Paint fill) { return {cell.x, cell.y, cell.size, cell.size, fill}; }
};

/// Its left and right halves may differ.
struct Disc {
  Cell cell;
  Paint left, right, rim;
};

struct Line {
  double x1, y1, x2, y2;
  Paint paint;
  double width;
};

/// One bold character in the middle of a cell. It is not escaped in SVG, so it must never come from a user.
struct Label {
  Cell cell;
  char character;
  Paint paint;
};

/// A line of any valid UTF-8 without control characters, in a strip, and made smaller if it would not fit.
struct Caption {
  double x, y, width, size;
  std::string text;
  bool is_bold;
  Paint paint;
  /// Otherwise it is centred.
  bool is_left_aligned = false;
};

struct Figure {
  Cell cell;
  Piece piece;
};

/// A picture that can be written as SVG or PNG. Later shapes cover earlier ones.
struct Drawing {
  double width = 0;
  double height = 0;
  /// For screen readers.
  std::string title;
  std::vector<std::variant<Box, Disc, Line, Label, Caption, Figure>> shapes;
};

/// Self-contained: it needs no other file and no chess font. `scale` is its pixels for a unit.
std::string to_svg(const Drawing& drawing, const Stop& stop = {}, double scale = 1);

}  // namespace dejaboard::engine
