#include "mosaic/solving/unsure.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "mosaic/solving/secrets.hpp"

namespace dejaboard::engine {
namespace {

/// A smaller chance of a change is not reported. It is low enough to catch a centre that only one person
/// typed, and left empty.
constexpr double least_chance = 0.01;

std::size_t block_number(Place place) { return GridSize{8, 8}.number_of({place.row / 8, place.column / 8}); }

/// The chance that the tile's centre is really something else, which would change its block's answer.
double chance_of_a_change(const MosaicTile& tile, Board block) {
  const std::optional<Piece> traitor = traitor_in(block);
  Piece& centre = block[Square(tile.place.column % 8, 7 - tile.place.row % 8)];
  if (1 - tile.centre_chances[index(centre)] < least_chance) return 0;
  double chance = 0;
  for (const Piece piece : all_contents) {
    centre = piece;
    if (traitor_in(block) != traitor) chance += tile.centre_chances[index(piece)];
  }
  return chance;
}

}  // namespace

void mark_unsure(Mosaic& mosaic, StopMeter& meter) {
  std::array<UnsureSquare, 64> squares{};
  for (const Hole& hole : mosaic.holes) ++squares[block_number(hole.place)].holes;
  std::vector<std::pair<double, int>> by_worth;
  for (const MosaicTile& tile : mosaic.tiles) {
    meter.add(all_squares.size());
    const std::size_t number = block_number(tile.place);
    const double chance = chance_of_a_change(tile, mosaic.centres[number]);
    if (chance < least_chance) continue;
    ++squares[number].votes;
    if (!tile.frequency) continue;
    squares[number].frequencies.push_back(*tile.frequency);
    by_worth.emplace_back(-chance, *tile.frequency);
  }
  for (int number = 0; number < 64; ++number) {
    UnsureSquare& square = squares[static_cast<std::size_t>(number)];
    square.square = Square(number % 8, 7 - number / 8);
    square.lacks_solution = !traitor_in(mosaic.centres[static_cast<std::size_t>(number)]);
    if (square.holes > 0 || square.votes > 0 || square.lacks_solution)
      mosaic.unsure.push_back(std::move(square));
  }
  std::sort(by_worth.begin(), by_worth.end());
  for (const auto& [chance, frequency] : by_worth) mosaic.recheck.push_back(frequency);
}

}  // namespace dejaboard::engine
