#include "vision/network.hpp"

#include <fstream>
#include <sstream>

#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

/// The layers as the textbook has them.
std::vector<float> run_plainly(const Network& network, const ImageTile& tile) {
  std::vector<float> values(tile.begin(), tile.end());
  std::size_t side = tile_size;
  for (const Network::Layer& layer : network.layers()) {
    const bool is_last = layer.kernel == 1;
    const std::size_t new_side = side / layer.stride;
    std::vector<float> next(is_last ? layer.outputs : new_side * new_side * layer.outputs);
    for (std::size_t at = 0; at < new_side * new_side * layer.outputs; ++at) {
      const std::size_t output = at % layer.outputs;
      const std::size_t pixel = at / layer.outputs;
      float sum = layer.biases[output];
      for (std::size_t tap = 0; tap < layer.kernel * layer.kernel; ++tap) {
        // Before the edge these wrap round to huge numbers.
        const std::size_t x = pixel % new_side * layer.stride + tap % layer.kernel - layer.kernel / 2;
        const std::size_t y = pixel / new_side * layer.stride + tap / layer.kernel - layer.kernel / 2;
        for (std::size_t input = 0; x < side && y < side && input < layer.inputs; ++input)
          sum += values[(y * side + x) * layer.inputs + input] *
                 layer.weights[(tap * layer.inputs + input) * layer.outputs + output];
      }
      next[at % next.size()] += is_last ? sum / static_cast<float>(side * side) : std::max(sum, 0.0F);
    }
    values = std::move(next);
    side = new_side;
  }
  return values;
}

TEST(Network, AgreesWithPlainLoopsOnRandomPixels) {
  Random random(1);
  for (const Network* network : {&squares_network(), &coordinates_network()}) {
    ImageTile tile{};
    for (float& pixel : tile) pixel = static_cast<float>(random.below(201) - 100) / 100;
    EXPECT_THAT(network->run(tile),
                testing::Pointwise(testing::FloatNear(0.002F), run_plainly(*network, tile)));
  }
}

TEST(Network, GivesTheTrainersOutputs) {
  for (const auto& [name, network] :
       {std::pair{"squares.answers", &squares_network()}, {"coordinates.answers", &coordinates_network()}}) {
    std::ifstream file(source_directory / "tests/vision" / name);
    int tiles = 0;
    for (std::string line; std::getline(file, line); ++tiles) {
      ImageTile tile{};
      for (std::size_t at = 0; at < tile.size(); ++at)
        tile[at] = static_cast<float>(std::stoi(line.substr(2 * at, 2), nullptr, 16)) / 127.5F - 1;
      std::istringstream numbers(line.substr(2 * tile.size()));
      const std::vector<float> expected(std::istream_iterator<float>(numbers), {});
      EXPECT_THAT(network->run(tile), testing::Pointwise(testing::FloatNear(0.002F), expected)) << name;
    }
    EXPECT_EQ(tiles, 8) << name;
  }
}

}  // namespace
}  // namespace dejaboard::engine
