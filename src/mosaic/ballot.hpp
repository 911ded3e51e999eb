#pragma once

#include "mosaic/candidates.hpp"
#include "mosaic/mosaic.hpp"

namespace dejaboard {

/// A tile that is being decided, and the submissions that have a say in it.
struct Ballot {
  const Candidate* candidate;
  MosaicTile* tile;
  /// False on an island.
  bool has_place;
};

}  // namespace dejaboard
