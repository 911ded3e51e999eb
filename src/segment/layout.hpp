#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dejaboard/options.hpp"
#include "segment/entry.hpp"
#include "segment/format.hpp"

namespace dejaboard::engine {

/// Writes copies of games, and the compressed blocks of their records, as a segment. Returns each entry's
/// slot.
std::vector<Slot> write_segment(const Sink& sink, std::string_view collection,
                                std::span<const SegmentEntry> entries,
                                std::span<const std::string> record_blocks);

}  // namespace dejaboard::engine
