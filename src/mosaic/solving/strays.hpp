#pragma once

#include "mosaic/solving/candidates.hpp"
#include "mosaic/solving/seams.hpp"

namespace dejaboard::engine {

/// Tries each candidate that no link has placed, and each island that only repeats tiles of the grid, in
/// all eight turns: as a further account of a placed tile, then as the tile of a hole.
void settle_strays(std::vector<const Candidate*> strays, const Seams& seams, std::vector<Patch>& patches);

}  // namespace dejaboard::engine
