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
  /// Returns those of a block's lanes that pass.
  using Test = std::function<LaneMask(std::size_t block, LaneMask lanes)>;

  /// A line passes if its game does. The `exempt` games always pass, and that set must outlive this too.
  SegmentFilter(const GameFilter& filter, const Segment& segment, const SlotSet* exempt = nullptr);

  const Segment& segment() const { return segment_; }

  /// Those of `lanes` that pass the `PlayedBy` test with its player in that colour.
  LaneMask seated(std::size_t block, LaneMask lanes, Color color) const {
    return seats_[index(color)] ? seats_[index(color)](block, lanes) : 0;
  }

  /// The most work that filtering one block can be, for `Block::count_pass`. Long names make it slow.
  std::size_t passes() const { return passes_; }

  LaneMask apply(std::size_t block, LaneMask lanes) const {
    for (const Test& test : tests_) lanes = test(block, lanes);
    return lanes;
  }

 private:
  const Segment& segment_;
  std::vector<Test> tests_;
  std::array<Test, 2> seats_;
  std::size_t passes_ = 0;
};

}  // namespace dejaboard::engine
