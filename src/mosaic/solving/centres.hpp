#pragma once

#include <span>

#include "mosaic/solving/election.hpp"

namespace dejaboard::engine {

/// Learns how often a centre is left out or mistaken. Where the blocks are plainly positions with a black
/// king and no white one, it holds each to that.
void decide_centres(std::span<const Ballot> ballots, GridSize size);

}  // namespace dejaboard::engine
