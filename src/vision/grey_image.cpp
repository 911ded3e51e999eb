#include "vision/grey_image.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace dejaboard::engine {
namespace {

GreyImage at_half_size(const GreyImage& image) {
  GreyImage half = GreyImage::of_size(image.width / 2, image.height / 2);
  const auto width = static_cast<std::size_t>(half.width);
  for (int y = 0; y < half.height; ++y) {
    const std::uint8_t* upper = image.row(2 * y);
    const std::uint8_t* lower = image.row(2 * y + 1);
    std::uint8_t* out = half.row(y);
    for (std::size_t x = 0; x < width; ++x)
      out[x] = static_cast<std::uint8_t>(
          (upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1] + 2) / 4);
  }
  return half;
}

/// Each three pixels become two, which share the middle one.
GreyImage at_two_thirds_size(const GreyImage& image) {
  GreyImage smaller = GreyImage::of_size(image.width / 3 * 2, image.height / 3 * 2);
  const auto pairs = static_cast<std::size_t>(smaller.width / 2);
  std::vector<std::uint16_t> sums(static_cast<std::size_t>(image.width));
  for (int y = 0; y < smaller.height; ++y) {
    const std::uint8_t* outer = image.row(y / 2 * 3 + y % 2 * 2);
    const std::uint8_t* middle = image.row(y / 2 * 3 + 1);
    for (std::size_t x = 0; x < sums.size(); ++x)
      sums[x] = static_cast<std::uint16_t>(2 * outer[x] + middle[x]);
    std::uint8_t* out = smaller.row(y);
    for (std::size_t x = 0; x < pairs; ++x) {
      out[2 * x] = static_cast<std::uint8_t>((2U * sums[3 * x] + sums[3 * x + 1] + 4) / 9);
      out[2 * x + 1] = static_cast<std::uint8_t>((2U * sums[3 * x + 2] + sums[3 * x + 1] + 4) / 9);
    }
  }
  return smaller;
}

}  // namespace

double Point::length() const { return std::sqrt(dot(*this)); }

float GreyImage::at(Point point) const {
  // In this order of arguments, a point that is not a number goes to the edge as well.
  const double x = std::min(std::max(0.0, point.x - 0.5), width - 1.0);
  const double y = std::min(std::max(0.0, point.y - 0.5), height - 1.0);
  const auto left = static_cast<int>(x);
  const auto top = static_cast<int>(y);
  const int right = std::min(left + 1, width - 1);
  const auto along = [&](const std::uint8_t* line) {
    return line[left] + (x - left) * (line[right] - line[left]);
  };
  const double upper = along(row(top));
  return static_cast<float>(upper + (y - top) * (along(row(std::min(top + 1, height - 1))) - upper));
}

Pyramid pyramid_of(GreyImage image) {
  constexpr int smallest_side = 112;
  const auto can_shrink = [](const GreyImage& each) {
    return std::min(each.width, each.height) >= smallest_side;
  };
  Pyramid levels;
  levels.push_back({std::move(image), 1});
  if (!can_shrink(levels.front().image)) return levels;
  levels.push_back({at_two_thirds_size(levels.front().image), 1.5});
  for (std::size_t next = 0; next < levels.size() && can_shrink(levels[next].image); ++next)
    levels.push_back({at_half_size(levels[next].image), 2 * levels[next].scale});
  return levels;
}

}  // namespace dejaboard::engine
