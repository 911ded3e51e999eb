#pragma once

#include <cstdint>

#include "segment/copy.hpp"

namespace dejaboard::engine {

/// A copy of a game, on its way into a segment.
struct SegmentEntry : Copy {
  std::uint32_t record_place = 0;

  void prefetch_steps() const {
    for (std::size_t i = 0; i < game.steps.size(); i += 32) __builtin_prefetch(&game.steps[i]);
  }
};

}  // namespace dejaboard::engine
