// Tells which side is at the bottom of a pictured board. Both functions return the logarithm of the odds that
// it is White.
#pragma once

#include "chess/board.hpp"
#include "vision/homography.hpp"

namespace dejaboard::engine {

/// By the digits and letters along the board's edges, inside the squares or outside. 0 if there are none.
double odds_by_coordinates(const Pyramid& picture, const Homography& view);

/// By where the pieces stand. `seen` is the board as it would be with White at the bottom.
double odds_by_pieces(const Board& seen);

}  // namespace dejaboard::engine
