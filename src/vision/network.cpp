#include "vision/network.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <utility>

#include "base/newer_processors.hpp"

namespace dejaboard::engine {
namespace {

/// Eight outputs at once. The compiler maps it to whatever vectors the processor has.
constexpr std::size_t outputs_at_once = 8;
using Outputs = float __attribute__((vector_size(outputs_at_once * sizeof(float))));
constexpr std::size_t pixels_at_once = 4;

/// A square of pixels with their channels side by side, inside a border of zeros that is one pixel wide.
struct FeatureMap {
  std::size_t side;
  std::size_t channels;
  std::vector<float> values = std::vector<float>((side + 2) * (side + 2) * channels);

  /// `x` and `y` count the border.
  std::size_t at(std::size_t x, std::size_t y) const { return (y * (side + 2) + x) * channels; }
};

/// Every side is a multiple of `pixels_at_once`, and every number of outputs of `outputs_at_once`.
DEJABOARD_ALSO_FOR_NEWER_PROCESSORS void convolve(const Network::Layer& layer, const FeatureMap& from,
                                                  FeatureMap& to) {
  const std::size_t taps = 3 * layer.inputs;
  const std::size_t step = layer.stride * layer.inputs;
  for (std::size_t first = 0; first < layer.outputs; first += outputs_at_once) {
    Outputs bias;
    std::memcpy(&bias, &layer.biases[first], sizeof bias);
    for (std::size_t y = 0; y < to.side; ++y) {
      for (std::size_t x = 0; x < to.side; x += pixels_at_once) {
        std::array<Outputs, pixels_at_once> sums{bias, bias, bias, bias};
        const float* weights = &layer.weights[first];
        for (std::size_t row = 0; row < 3; ++row) {
          // The three pixels of a kernel's row lie side by side, so they are one run of values.
          const float* values = &from.values[from.at(x * layer.stride, y * layer.stride + row)];
          for (std::size_t tap = 0; tap < taps; ++tap, weights += layer.outputs) {
            Outputs weight;
            std::memcpy(&weight, weights, sizeof weight);
            sums[0] += weight * values[tap];
            sums[1] += weight * values[tap + step];
            sums[2] += weight * values[tap + 2 * step];
            sums[3] += weight * values[tap + 3 * step];
          }
        }
        for (std::size_t pixel = 0; pixel < pixels_at_once; ++pixel)
          std::memcpy(&to.values[to.at(x + pixel + 1, y + 1) + first], &sums[pixel], sizeof(Outputs));
      }
    }
  }
  for (float& value : to.values) value = std::max(value, 0.0F);
}

std::vector<float> take_floats(std::string_view& file, std::size_t count) {
  std::vector<float> floats(count);
  std::memcpy(floats.data(), file.data(), count * sizeof(float));
  file.remove_prefix(count * sizeof(float));
  return floats;
}

}  // namespace

Network::Network(std::string_view file) {
  while (!file.empty()) {
    const auto number = [&](std::size_t at) -> std::size_t { return static_cast<std::uint8_t>(file[at]); };
    Layer layer{number(0), number(1), number(2), number(3)};
    file.remove_prefix(4);
    const std::vector<float> scales = take_floats(file, layer.outputs);
    layer.biases = take_floats(file, layer.outputs);
    layer.weights.resize(layer.kernel * layer.kernel * layer.inputs * layer.outputs);
    for (std::size_t each = 0; each < layer.weights.size(); ++each)
      layer.weights[each] =
          static_cast<float>(static_cast<std::int8_t>(file[each])) * scales[each % layer.outputs];
    file.remove_prefix(layer.weights.size());
    layers_.push_back(std::move(layer));
  }
}

std::vector<float> Network::run(const ImageTile& tile) const {
  FeatureMap map{tile_size, 1};
  for (std::size_t y = 0; y < tile_size; ++y)
    std::copy_n(&tile[y * tile_size], tile_size, &map.values[map.at(1, y + 1)]);
  for (const Layer& layer : std::span(layers_).first(layers_.size() - 1)) {
    FeatureMap next{map.side / layer.stride, layer.outputs};
    convolve(layer, map, next);
    map = std::move(next);
  }
  const Layer& last = layers_.back();
  std::vector<float> outputs = last.biases;
  for (std::size_t input = 0; input < last.inputs; ++input) {
    float sum = 0;
    for (std::size_t each = input; each < map.values.size(); each += last.inputs) sum += map.values[each];
    const float mean = sum / static_cast<float>(map.side * map.side);
    for (std::size_t output = 0; output < last.outputs; ++output)
      outputs[output] += mean * last.weights[input * last.outputs + output];
  }
  return outputs;
}

const Network& squares_network() {
  using std::string_view_literals::operator""sv;
  static const Network network(
#include "squares.inc"
  );
  return network;
}

const Network& coordinates_network() {
  using std::string_view_literals::operator""sv;
  static const Network network(
#include "coordinates.inc"
  );
  return network;
}

void to_log_probabilities(std::span<float> outputs) {
  const float largest = *std::max_element(outputs.begin(), outputs.end());
  float sum = 0;
  for (const float each : outputs) sum += std::exp(each - largest);
  for (float& each : outputs) each -= largest + std::log(sum);
}

}  // namespace dejaboard::engine
