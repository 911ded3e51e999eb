#pragma once

#include <optional>
#include <vector>

#include "mosaic/solving/candidates.hpp"

namespace dejaboard::engine {

/// Returns the grid, then the islands of two or more, the largest first.
/// Without a size, the grid is 64 by 64 unless the tiles close a border of another size.
/// Throws `InputError` if they cannot lie in a grid of the size.
std::vector<Patch> lay_out(const Candidates& candidates, std::optional<GridSize> size, StopMeter& meter);

}  // namespace dejaboard::engine
