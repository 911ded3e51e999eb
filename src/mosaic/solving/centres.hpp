#pragma once

#include <span>

#include "mosaic/solving/election.hpp"

namespace dejaboard::engine {

/// Decides each tile's centre by a vote. If the blocks of centres clearly look like positions with one black
/// king and no white one, it enforces that in every block.
void decide_centres(std::span<const Ballot> ballots, GridSize size, StopMeter& meter);

}  // namespace dejaboard::engine
