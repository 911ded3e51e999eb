#pragma once

#include <array>
#include <cstdint>

#include "search/collectors/board_sightings.hpp"
#include "search/kernels/block.hpp"

namespace dejaboard::engine {

/// Finds the traits that each game of a block has at any of its matching moments, with colours and wings as
/// the query draws them. For one thread.
class MatchTraits {
 public:
  /// The bits of each lane's traits.
  using Lanes = std::array<std::uint16_t, block_lanes>;

  void note(const Transform& transform, LaneMask lanes, const Trace& trace);
  /// Returns the traits of what has been noted in this block, and forgets it.
  Lanes take(Block& block);

 private:
  std::array<Trace, orientations> by_turn_;
  LaneMask noted_ = 0;
};

}  // namespace dejaboard::engine
