#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "chess/pattern.hpp"
#include "mosaic/grid.hpp"
#include "mosaic/submission.hpp"

namespace dejaboard::engine {

/// A tile of the result, with the evidence for it. Its frequency is the number that the puzzle gives it.
struct MosaicTile {
  Place place;
  std::optional<int> frequency;
  Tile tile;
  /// Whether the fill and the QR cells are known. If not, `tile` has a default for them.
  bool fill_known = false;
  bool qr_known = false;
  /// In words, how it differs from what its own submissions say.
  std::vector<std::string> repairs;
  /// Squares on which the vote was close.
  Bitboard doubtful;
  /// By `Piece`, the chance that it is the centre.
  std::array<float, content_count> centre_chances{};
  /// By side, whether that seam alone holds two parts together.
  std::array<bool, 4> lone_seams{};
  /// Indexes into `Mosaic::submissions`, the most accurate first.
  std::vector<std::size_t> submissions;
};

/// A place of the grid with no tile, and the pattern that its neighbours require of one.
struct Hole {
  Place place;
  Pattern pattern;
};

/// Why a square of the answer may be wrong. Any of these is enough.
struct UnsureSquare {
  Square square;
  std::size_t holes = 0;
  /// No black piece of the block mates when turned white, or several do.
  bool lacks_solution = false;
  /// How many of the block's tiles have an uncertain centre that could change the answer.
  std::size_t votes = 0;
  /// The frequencies of those tiles, where known.
  std::vector<int> frequencies{};
};

struct Mosaic {
  GridSize size;
  std::vector<Submission> submissions;
  /// Row by row, as are the holes and each island.
  std::vector<MosaicTile> tiles;
  std::vector<Hole> holes;
  std::vector<std::vector<MosaicTile>> islands;
  /// Indexes of the submissions that are in no tile: blank, too faulty, or without a neighbour.
  std::vector<std::size_t> unplaced;
  /// Frequencies that were submitted but name no tile.
  std::vector<int> unused;
  /// Those from 1 to the number of places that nobody submitted, unless nobody gave any.
  std::vector<int> missing;
  std::optional<std::string> qr;
  /// The centres of each whole block of 8 by 8 tiles, row by row.
  std::vector<Board> centres;
  std::optional<Board> answer;
  /// From a8 along the ranks.
  std::vector<UnsureSquare> unsure;
  /// The frequencies that would do most for the answer if they were typed again, in that order.
  std::vector<int> recheck;
  /// The files that were left out or only partly read, and why.
  std::vector<std::string> file_problems;
};

inline GridSize extent_of(const std::vector<MosaicTile>& island) {
  GridSize size{0, 0};
  for (const MosaicTile& tile : island)
    size = {std::max(size.columns, tile.place.column + 1), std::max(size.rows, tile.place.row + 1)};
  return size;
}

}  // namespace dejaboard::engine
