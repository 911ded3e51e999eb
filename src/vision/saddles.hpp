// Finds the points where four squares meet. Pieces seldom hide them, and in a small enough picture hatching
// is only grey.
#pragma once

#include <vector>

#include "dejaboard/stop.hpp"
#include "vision/grey_image.hpp"

namespace dejaboard::engine {

/// A point with two light quarters opposite each other, and two dark ones.
struct Saddle {
  Point place;
  /// A unit vector at twice the angle of the light diagonal. So it is opposite at neighbouring corners of a
  /// board, however the board is turned.
  Point phase;
  float strength = 0;
};

/// The saddles of a smoothed picture, in reading order. It works for squares of 7 to about 35 pixels.
std::vector<Saddle> find_saddles(const GreyImage& smooth, const Stop& stop);

}  // namespace dejaboard::engine
