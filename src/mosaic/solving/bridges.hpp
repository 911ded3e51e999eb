// A bridge is a seam without which some tiles would come apart: a join that rests on one edge.
#pragma once

#include <vector>

#include "mosaic/solving/candidates.hpp"
#include "mosaic/solving/seams.hpp"

namespace dejaboard::engine {

struct Bridge {
  /// Indexes into the patch's tiles. The second lies on that side of the first.
  std::size_t first;
  std::size_t second;
  Side side;
};

std::vector<Bridge> bridges_of(const Patch& patch, const Seams& seams, StopMeter& meter);

/// For each tile of the grid, the chance that it lies wrongly, by the bridges between it and the borders.
std::vector<double> risks_of(const Patch& grid, const Seams& seams, StopMeter& meter);

}  // namespace dejaboard::engine
