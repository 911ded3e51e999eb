#pragma once

#include <array>
#include <vector>

#include "search/kernels/block.hpp"
#include "search/near/model.hpp"

namespace dejaboard::engine {

/// What a block's positions cost at least, under one reading.
struct BlockBounds {
  /// The lanes with a position that may cost no more than the ceiling. None lies past `moments`.
  LaneMask promising = 0;
  std::size_t moments = 0;

  Cost at(std::size_t moment, std::size_t lane) const { return price + costs[moment][lane] * unit; }
  Cost least_in(std::size_t lane) const { return price + least[lane] * unit; }

  /// The reading's own price, and what one step of the bytes below is worth.
  Cost price = 0;
  Cost unit = 0;
  /// By moment, and the lowest of each lane.
  std::vector<LaneBytes> costs;
  LaneBytes least{};
};

/// A reading, compiled for the kernel, which finds a lower bound of each position's cost in two stages:
///
/// 1. `Kernel::weigh` charges every wrong clue the cheapest explanation that it could ever have.
/// 2. `Kernel::surcharge`, once for each clue, adds what its cheapest explanation on this board costs beyond
/// that.
///
/// Every rounding is downwards, so the bound never passes the true cost. The second stage ends as soon as no
/// game of the block can make the list. Immutable, so threads can share it.
class CostBound {
 public:
  explicit CostBound(const Reading& reading);

  /// `ceiling` is at least the reading's price.
  void apply(Block& block, LaneMask lanes, Cost ceiling, BlockBounds& bounds) const;

 private:
  /// The kernel counts in bytes, so a high ceiling needs a coarser unit: `cost_step << scale`.
  static constexpr std::size_t scales = 4;

  void add_to_probes(const Clue& clue);
  void weigh(Block& block, LaneMask lanes, std::size_t scale, BlockBounds& bounds) const;

  Cost price_;
  std::vector<Probe> probes_;
  /// By scale, then one for each probe.
  std::array<std::vector<ProbeWeights>, scales> weights_;
  std::vector<Surcharge> surcharges_;
};

}  // namespace dejaboard::engine
