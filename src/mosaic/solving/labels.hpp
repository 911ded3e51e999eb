// The votes on a tile's fill, QR cells and frequency, which its neighbours cannot confirm.
#pragma once

#include <span>

#include "mosaic/solving/election.hpp"

namespace dejaboard::engine {

/// Learns whether the fills repeat across the grid, and if so lets the pattern outvote a lone submission.
void decide_fills(std::span<const Ballot> ballots, StopMeter& meter);
void decide_qr_cells(std::span<const Ballot> ballots, StopMeter& meter);
/// No two tiles get the same frequency; those that have an equal claim to one go without.
void decide_frequencies(std::span<const Ballot> ballots, GridSize size, StopMeter& meter);

}  // namespace dejaboard::engine
