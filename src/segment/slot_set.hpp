#pragma once

#include <bit>
#include <vector>

#include "segment/format.hpp"

namespace dejaboard::engine {

constexpr LaneMask lane_bit(std::size_t lane) { return LaneMask{1} << lane; }

template <typename Visit>
void for_each_lane(LaneMask lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<std::size_t>(std::countr_zero(lanes)));
}

constexpr Slot slot_of(std::size_t block, std::size_t lane) {
  return static_cast<Slot>(block * block_lanes + lane);
}

/// Some of a segment's games. Blocks past the last stored one are empty.
struct SlotSet {
  std::vector<LaneMask> blocks;

  LaneMask in_block(std::size_t block) const { return block < blocks.size() ? blocks[block] : 0; }
  bool contains(Slot slot) const {
    return (in_block(slot / block_lanes) & lane_bit(slot % block_lanes)) != 0;
  }

  void insert(Slot slot) { add_lanes(slot / block_lanes, lane_bit(slot % block_lanes)); }
  void insert(const SlotSet& other) {
    for (std::size_t block = 0; block < other.blocks.size(); ++block) add_lanes(block, other.blocks[block]);
  }

  std::size_t size() const {
    std::size_t count = 0;
    for (const LaneMask lanes : blocks) count += static_cast<std::size_t>(std::popcount(lanes));
    return count;
  }

 private:
  void add_lanes(std::size_t block, LaneMask lanes) {
    if (block >= blocks.size()) blocks.resize(block + 1);
    blocks[block] |= lanes;
  }
};

}  // namespace dejaboard::engine
