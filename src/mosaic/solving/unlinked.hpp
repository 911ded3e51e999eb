#pragma once

#include "mosaic/solving/candidates.hpp"
#include "mosaic/solving/seams.hpp"

namespace dejaboard::engine {

/// Tries each candidate that no link has placed, and each island that only repeats tiles of the grid, in
/// all eight turns: as a further account of a placed tile, then as the tile of a hole.
void place_unlinked(std::vector<const Candidate*> unlinked, const Seams& seams, std::vector<Patch>& patches,
                    StopMeter& meter);

}  // namespace dejaboard::engine
