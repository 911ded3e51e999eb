#pragma once

#include <span>
#include <string>

#include "segment/segment.hpp"

namespace dejaboard::engine {

/// A segment as a search sees it. It keeps the segment alive.
struct Part {
  SegmentPtr segment;
  std::string collection{};
  /// Games to pass over, because another part shows them.
  SlotSet hidden{};

  LaneMask visible(std::size_t block) const { return segment->lanes(block) & ~hidden.in_block(block); }
  std::size_t games() const { return segment->games() - hidden.size(); }
};

inline std::size_t games_in(std::span<const Part> parts) {
  std::size_t count = 0;
  for (const Part& part : parts) count += part.games();
  return count;
}

}  // namespace dejaboard::engine
