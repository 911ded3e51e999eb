#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "chess/pattern.hpp"
#include "mosaic/grid.hpp"
#include "mosaic/submission.hpp"

namespace dejaboard::engine {

struct MosaicTile {
  Place place;
  std::optional<int> frequency;
  Tile tile;
  /// False where `tile` has only a stand-in.
  bool fill_known = false;
  bool qr_known = false;
  /// In words, how it differs from what its own submissions say.
  std::vector<std::string> repairs;
  /// Ring squares on which the vote was close.
  Bitboard doubtful;
  /// Indexes into `Mosaic::submissions`, the most accurate first.
  std::vector<std::size_t> submissions;
};

struct Hole {
  Place place;
  Pattern pattern;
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
};

inline GridSize extent_of(const std::vector<MosaicTile>& island) {
  GridSize size{0, 0};
  for (const MosaicTile& tile : island)
    size = {std::max(size.columns, tile.place.column + 1), std::max(size.rows, tile.place.row + 1)};
  return size;
}

}  // namespace dejaboard::engine
