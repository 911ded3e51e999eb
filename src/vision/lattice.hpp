// Joins saddles into lattices: evenly spaced rows and columns of them, whose light diagonals alternate.
#pragma once

#include <vector>

#include "dejaboard/stop.hpp"
#include "vision/homography.hpp"
#include "vision/saddles.hpp"

namespace dejaboard::engine {

struct Lattice {
  /// Whole numbers are the corners of squares. x runs roughly to the right and y downwards.
  Homography view;
  /// The corners that were seen.
  std::vector<Correspondence> corners;
  /// Whether the square from (0, 0) to (1, 1) is light.
  bool starts_light = false;
};

/// `smooth` is the picture that the saddles are of. A lattice may cover part of a board, or more than one.
std::vector<Lattice> find_lattices(const std::vector<Saddle>& saddles, const GreyImage& smooth,
                                   const Stop& stop);

}  // namespace dejaboard::engine
