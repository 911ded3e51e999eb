#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "dejaboard/options.hpp"
#include "segment/format.hpp"

namespace dejaboard::engine {

struct SegmentEntry {
  Game game;
  std::uint32_t record_place = 0;
};

/// Writes games with distinct ids, and the compressed blocks of their records, as a segment.
void write_segment(const Sink& sink, std::span<const SegmentEntry> entries,
                   std::span<const std::string> record_blocks);

}  // namespace dejaboard::engine
