#pragma once

#include "dejaboard/stop.hpp"
#include "mosaic/mosaic.hpp"

namespace dejaboard::engine {

/// Puts the tiles together. The result does not depend on the order of the submissions. Without a size, the
/// grid is 64 by 64 unless the tiles close a border of another size. Throws `InputError` if they cannot lie
/// in a grid of the size, and what `stop` throws.
Mosaic assemble(std::vector<Submission> submissions, std::optional<GridSize> size,
                std::size_t most_places = most_grid_places, const Stop& stop = {});

}  // namespace dejaboard::engine
