#include "vision/tiles.hpp"

#include <algorithm>
#include <cstddef>
#include <span>

namespace dejaboard::engine {
namespace {

constexpr std::size_t square_in_tile = 30;

/// Makes nearly the darkest pixel -1 and nearly the lightest 1, unless that would only magnify noise.
void stretch_contrast(std::span<float> pixels) {
  constexpr float least_range = 38;
  std::vector<float> sorted(pixels.begin(), pixels.end());
  const auto ranked = [&](std::size_t rank) {
    std::nth_element(sorted.begin(), sorted.begin() + static_cast<std::ptrdiff_t>(rank), sorted.end());
    return sorted[rank];
  };
  const std::size_t outliers = pixels.size() / 500;
  const float low = ranked(outliers);
  const float high = ranked(pixels.size() - 1 - outliers);
  for (float& each : pixels)
    each = std::clamp((2 * each - low - high) / std::max(high - low, least_range), -1.0F, 1.0F);
}

/// Returns `count` by `count` pixels of the board as if seen head on, each `pitch` squares wide.
std::vector<float> flattened(const Pyramid& picture, const Homography& view, Point corner, double pitch,
                             std::size_t count) {
  // Four samples make each pixel, from the smallest level in which they are still most of a pixel apart.
  const double span = view.square_size({4, 4}) * pitch;
  const PyramidLevel* level = &picture.front();
  for (const PyramidLevel& each : picture) {
    if (span / each.scale >= 1.6) level = &each;
  }
  const double spread = span > 1.2 ? 0.25 : 0.1;
  std::vector<float> pixels;
  pixels.reserve(count * count);
  for (std::size_t y = 0; y < count; ++y) {
    for (std::size_t x = 0; x < count; ++x) {
      const Point middle{static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5};
      float sum = 0;
      for (const Point offset : {Point{-1, -1}, {1, -1}, {-1, 1}, {1, 1}})
        sum += level->image.at(view(corner + (middle + offset * spread) * pitch) * (1 / level->scale));
      pixels.push_back(sum / 4);
    }
  }
  stretch_contrast(pixels);
  return pixels;
}

}  // namespace

std::vector<ImageTile> square_tiles(const Pyramid& picture, const Homography& view) {
  constexpr std::size_t side = 7 * square_in_tile + tile_size;
  constexpr double pitch = 1.0 / square_in_tile;
  constexpr double sliver = (tile_size - square_in_tile) * pitch / 2;
  const std::vector<float> board = flattened(picture, view, {-sliver, -sliver}, pitch, side);
  std::vector<ImageTile> tiles(64);
  for (std::size_t square = 0; square < tiles.size(); ++square) {
    const std::size_t first = (square / 8 * side + square % 8) * square_in_tile;
    for (std::size_t y = 0; y < tile_size; ++y)
      std::copy_n(&board[first + y * side], tile_size, &tiles[square][y * tile_size]);
  }
  return tiles;
}

ImageTile tile_at(const Pyramid& picture, const Homography& view, Point corner, double side) {
  const std::vector<float> pixels = flattened(picture, view, corner, side / tile_size, tile_size);
  ImageTile tile{};
  std::copy(pixels.begin(), pixels.end(), tile.begin());
  return tile;
}

}  // namespace dejaboard::engine
