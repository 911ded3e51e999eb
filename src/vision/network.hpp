// Runs the small convolutional networks that training/train.py writes.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace dejaboard::engine {

/// What a network looks at: 32 by 32 pixels, from -1 for black to 1 for white.
inline constexpr std::size_t tile_size = 32;
using ImageTile = std::array<float, tile_size * tile_size>;

/// Convolutions of 3 by 3 pixels, each followed by a ReLU; then the mean over all pixels, and a last layer of
/// 1 by 1. Safe to share between threads.
class Network {
 public:
  struct Layer {
    std::size_t inputs = 0;
    std::size_t outputs = 0;
    std::size_t kernel = 0;
    std::size_t stride = 0;
    std::vector<float> biases{};
    /// By the kernel's row, its column, the input and the output.
    std::vector<float> weights{};
  };

  /// For each layer, a file has a byte for each of `inputs`, `outputs`, `kernel` and `stride`; a scale for
  /// each output and then a bias for each, as little-endian floats; and each weight as a signed byte, in
  /// units of its output's scale. Only the files that are built in are read, so they are not checked.
  explicit Network(std::string_view file);

  /// Returns the last layer's outputs.
  std::vector<float> run(const ImageTile& tile) const;

  const std::vector<Layer>& layers() const { return layers_; }

 private:
  std::vector<Layer> layers_;
};

/// Its outputs are the 13 contents of a square in the order of `Piece`, and then how many quarter turns
/// clockwise the piece is from upright.
const Network& squares_network();
/// Its outputs are no label, the digits 1 to 8, and the letters a to h.
const Network& coordinates_network();

/// Turns outputs into the logarithms of probabilities that add up to 1.
void to_log_probabilities(std::span<float> outputs);

}  // namespace dejaboard::engine
