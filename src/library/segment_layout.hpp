#pragma once

#include <span>
#include <string>

#include "library/files.hpp"
#include "library/segment_format.hpp"

namespace dejaboard {

struct SegmentEntry {
  Game game;
  std::uint32_t record_place = 0;
};

/// Writes games with distinct ids, and the compressed blocks of their records, as a segment.
void write_segment(const File& file, std::span<const SegmentEntry> entries,
                   std::span<const std::string> record_blocks);

}  // namespace dejaboard
