#pragma once

#include <span>

#include "segment/entry.hpp"
#include "segment/sections.hpp"

namespace dejaboard::engine {

/// Fills the index of stays. `games` are in the order of their slots, and `visits` has a mask for each
/// placement and block, by placement.
void lay_out_stays(Sections& out, std::span<const SegmentEntry* const> games,
                   std::span<const LaneMask> visits);

}  // namespace dejaboard::engine
