// Cuts what the networks look at out of a picture. training/examples.py cuts its examples in the same way.
#pragma once

#include <vector>

#include "vision/homography.hpp"
#include "vision/network.hpp"

namespace dejaboard::engine {

/// The 64 squares in reading order, each with a sliver of its neighbours. Their contrast is stretched
/// together.
std::vector<ImageTile> square_tiles(const Pyramid& picture, const Homography& view);

/// The part of the board, or of its margin, that has that top left corner and that side, in squares.
ImageTile tile_at(const Pyramid& picture, const Homography& view, Point corner, double side);

}  // namespace dejaboard::engine
