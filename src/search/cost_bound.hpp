#pragma once

#include <span>
#include <vector>

#include "search/block_view.hpp"
#include "search/near_model.hpp"

namespace dejaboard {

/// What a block's positions cost at least, under one reading.
struct BlockBounds {
  /// The lanes with a position that may cost no more than the ceiling. None lies past `moments`.
  LaneMask promising = 0;
  std::size_t moments = 0;

  Cost at(std::size_t moment, std::size_t lane) const { return price + costs[moment][lane] * unit; }
  Cost least_in(std::size_t lane) const { return price + least[lane] * unit; }

  Cost price = 0;
  Cost unit = 0;
  std::vector<LaneBytes> costs;
  LaneBytes least{};
};

/// A reading, compiled for the kernel. One pass charges every wrong clue its cheapest explanation.
/// Then, clue by clue, the explanations that do not apply are taken away, until no game of the block
/// can make the list. Immutable, so threads can share it.
class CostBound {
 public:
  explicit CostBound(const Reading& reading);

  /// `ceiling` is at least the reading's price.
  void apply(const BlockView& view, LaneMask lanes, Cost ceiling, BlockBounds& bounds) const;

 private:
  /// The kernel counts in bytes, so a high ceiling needs a coarser unit: 1, 2, 4 or 8 cost steps.
  static constexpr int scales = 4;

  Cost price_;
  std::vector<Probe> probes_;
  std::array<std::vector<ProbeWeights>, scales> weights_;
  std::vector<Surcharge> surcharges_;
};

}  // namespace dejaboard
