#pragma once

#include <utility>
#include <vector>

#include "mosaic/solving/candidates.hpp"
#include "mosaic/solving/seams.hpp"

namespace dejaboard::engine {

/// Candidates with their places, before they become a patch.
using Members = std::vector<std::pair<Place, const Candidate*>>;

Patch patch_of(Members members, GridSize size, bool has_border, StopMeter& meter);
/// A patch without a border, shifted so that its top row and left column are 0.
Patch island_of(Members members, StopMeter& meter);

/// Takes the tiles whose place is not sure out of `grid`, and returns them as groups of neighbours.
std::vector<Members> take_unsure(Members& grid, GridSize size, const Seams& seams, StopMeter& meter);

}  // namespace dejaboard::engine
