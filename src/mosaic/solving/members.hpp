#pragma once

#include <utility>
#include <vector>

#include "mosaic/solving/candidates.hpp"
#include "mosaic/solving/seams.hpp"

namespace dejaboard::engine {

/// Candidates with their places, before they become a patch.
using Members = std::vector<std::pair<Place, const Candidate*>>;

Patch patch_of(Members members, GridSize size, bool has_border);
/// In rows and columns of its own.
Patch island_of(Members members);

/// Takes the tiles whose place is not sure out of `grid`, and gives them as groups of neighbours.
std::vector<Members> take_unsure(Members& grid, GridSize size, const Seams& seams);

}  // namespace dejaboard::engine
