#pragma once

#include <array>
#include <optional>
#include <span>

#include "vision/grey_image.hpp"

namespace dejaboard::engine {

/// A board's corners in a picture, clockwise from the top left.
using Corners = std::array<Point, 4>;

/// A place on a board, in squares, and where the picture shows it.
struct Correspondence {
  Point on_board;
  Point in_picture;
};

/// How a flat board looks in a picture, seen from any angle.
class Homography {
 public:
  /// By least squares. Without `has_perspective`, parallel lines stay parallel, which takes fewer points to
  /// fit. Returns nothing if the points leave it open, as when they are all in line.
  static std::optional<Homography> fit(std::span<const Correspondence> points, bool has_perspective);
  /// The board goes from (0, 0) to (8, 8). Returns nothing unless the corners go clockwise round a convex
  /// shape.
  static std::optional<Homography> of_board(const Corners& corners);

  Point operator()(Point on_board) const {
    const double depth = terms_[6] * on_board.x + terms_[7] * on_board.y + 1;
    return Point{terms_[0] * on_board.x + terms_[1] * on_board.y + terms_[2],
                 terms_[3] * on_board.x + terms_[4] * on_board.y + terms_[5]} *
           (1 / depth);
  }
  /// The shorter side of the square at that place, in pixels.
  double square_size(Point on_board) const;

 private:
  std::array<double, 8> terms_{};
};

bool encloses(const Corners& corners, Point point);
Point middle_of(const Corners& corners);
/// The side of a square with the same area.
double size_of(const Corners& corners);

}  // namespace dejaboard::engine
