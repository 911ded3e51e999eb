#include "vision/filters.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace dejaboard::engine {
namespace {

constexpr int paper_block = 16;

/// For each block of pixels, the lightest one in it and in the blocks around it.
GreyImage paper_tones(const GreyImage& image) {
  GreyImage paper = GreyImage::of_size(image.width / paper_block + 1, image.height / paper_block + 1);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; x += paper_block) {
      const std::uint8_t lightest =
          *std::max_element(image.row(y) + x, image.row(y) + std::min(x + paper_block, image.width));
      for (int row = std::max(y / paper_block - 1, 0); row < std::min(y / paper_block + 2, paper.height);
           ++row) {
        for (int column = std::max(x / paper_block - 1, 0);
             column < std::min(x / paper_block + 2, paper.width); ++column)
          paper.row(row)[column] = std::max(paper.row(row)[column], lightest);
      }
    }
  }
  return paper;
}

}  // namespace

GreyImage smoothed(const GreyImage& image) {
  GreyImage smooth = GreyImage::of_size(image.width, image.height);
  const auto width = static_cast<std::size_t>(image.width);
  std::vector<std::uint16_t> sums(width + 2);
  for (int y = 0; y < image.height; ++y) {
    const std::uint8_t* above = image.row(std::max(y - 1, 0));
    const std::uint8_t* here = image.row(y);
    const std::uint8_t* below = image.row(std::min(y + 1, image.height - 1));
    std::uint16_t* down = sums.data();
    for (std::size_t x = 0; x < width; ++x)
      down[x + 1] = static_cast<std::uint16_t>(above[x] + 2 * here[x] + below[x]);
    down[0] = down[1];
    down[width + 1] = down[width];
    std::uint8_t* out = smooth.row(y);
    for (std::size_t x = 0; x < width; ++x)
      out[x] = static_cast<std::uint8_t>((down[x] + 2 * down[x + 1] + down[x + 2] + 8) / 16);
  }
  return smooth;
}

GreyImage with_faint_ink_darkened(const GreyImage& image) {
  constexpr int darkest = 24;
  GreyImage smooth = smoothed(image);
  const GreyImage paper = paper_tones(smooth);
  for (int y = 0; y < smooth.height; ++y) {
    std::uint8_t* row = smooth.row(y);
    const std::uint8_t* tones = paper.row(y / paper_block);
    for (int x = 0; x < smooth.width; ++x)
      row[x] = static_cast<std::uint8_t>(255 - 6 * std::min(tones[x / paper_block] - row[x], darkest));
  }
  return smoothed(smooth);
}

}  // namespace dejaboard::engine
