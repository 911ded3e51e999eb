#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace dejaboard::engine {

/// A place in a picture, in pixels from its top left corner. The first pixel's middle is at (0.5, 0.5).
struct Point {
  double x = 0;
  double y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(double factor) const { return {x * factor, y * factor}; }
  double dot(Point other) const { return x * other.x + y * other.y; }
  /// Positive if `other` points clockwise of this, as seen in a picture.
  double cross(Point other) const { return x * other.y - y * other.x; }
  double length() const;
};

/// A picture with one byte a pixel, row by row from the top. 0 is black.
struct GreyImage {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels{};

  static GreyImage of_size(int width, int height) {
    return {width, height,
            std::vector<std::uint8_t>(static_cast<std::size_t>(width) * static_cast<std::size_t>(height))};
  }
  const std::uint8_t* row(int y) const { return pixels.data() + static_cast<std::ptrdiff_t>(y) * width; }
  std::uint8_t* row(int y) { return pixels.data() + static_cast<std::ptrdiff_t>(y) * width; }

  bool has(Point point) const { return point.x > 0 && point.x < width && point.y > 0 && point.y < height; }
  /// Interpolates between pixels. Beyond the picture, its edge is repeated.
  float at(Point point) const;
};

/// A picture at several sizes, so that squares of any size are a dozen pixels or so in one of them.
struct PyramidLevel {
  GreyImage image;
  /// How many pixels of the picture one pixel here spans.
  double scale = 1;
};
using Pyramid = std::vector<PyramidLevel>;

/// The picture itself, then at 2/3, 1/2, 1/3, 1/4 and so on of its size, while a board could still fit.
Pyramid pyramid_of(GreyImage image);

}  // namespace dejaboard::engine
