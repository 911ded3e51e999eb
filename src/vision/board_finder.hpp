#pragma once

#include <vector>

#include "dejaboard/stop.hpp"
#include "vision/homography.hpp"

namespace dejaboard::engine {

/// Finds the chequered boards of 8 by 8 squares. The largest comes first, and boards of about one size are in
/// reading order.
std::vector<Corners> find_boards(const Pyramid& picture, const Stop& stop);

}  // namespace dejaboard::engine
