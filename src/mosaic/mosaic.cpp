#include "mosaic/mosaic.hpp"

#include <algorithm>

namespace dejaboard {

GridSize extent_of(const std::vector<MosaicTile>& island) {
  GridSize size{0, 0};
  for (const MosaicTile& tile : island)
    size = {std::max(size.columns, tile.place.column + 1), std::max(size.rows, tile.place.row + 1)};
  return size;
}

}  // namespace dejaboard
