#pragma once

#include <functional>
#include <vector>

#include "query/game_filter.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

/// A filter, compiled for the columns of one segment, which must outlive it. Immutable, so threads can share
/// it.
class SegmentFilter {
 public:
  /// Gives those of a block's lanes that pass.
  using Test = std::function<LaneMask(std::size_t block, LaneMask lanes)>;

  SegmentFilter(const GameFilter& filter, const Segment& segment);

  LaneMask apply(std::size_t block, LaneMask lanes) const {
    for (const Test& test : tests_) lanes = test(block, lanes);
    return lanes;
  }

 private:
  std::vector<Test> tests_;
};

}  // namespace dejaboard::engine
