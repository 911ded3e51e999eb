#pragma once

#include <array>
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

  const Segment& segment() const { return segment_; }

  /// Those of `lanes` that pass the `PlayedBy` test with its player in that colour.
  LaneMask seated(std::size_t block, LaneMask lanes, Color color) const {
    return seats_[index(color)] ? seats_[index(color)](block, lanes) : 0;
  }

  LaneMask apply(std::size_t block, LaneMask lanes) const {
    for (const Test& test : tests_) lanes = test(block, lanes);
    return lanes;
  }

 private:
  const Segment& segment_;
  std::vector<Test> tests_;
  std::array<Test, 2> seats_;
};

}  // namespace dejaboard::engine
