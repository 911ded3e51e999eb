#include "search/near/shortlist.hpp"

#include <cassert>

namespace dejaboard::engine {

std::size_t Shortlist::add(Slot slot) {
  assert(size_ < block_lanes);
  const std::span<const StepRow> source = segment_.rows(slot / block_lanes);
  if (rows_.size() < source.size()) {
    StepRow padding{};
    padding.high.fill(Step::padding().bits() >> 8U);
    static_assert((Step::padding().bits() & 0xffU) == 0);
    rows_.resize(source.size(), padding);
  }
  const std::size_t lane = size_++;
  StepRow* target = rows_.data();
  for (const StepRow& row : source) {
    target->low[lane] = row.low[slot % block_lanes];
    target++->high[lane] = row.high[slot % block_lanes];
  }
  slots_[lane] = slot;
  if (segment_.at(format::starts, slot) != 0) custom_starts_ |= lane_bit(lane);
  return lane;
}

void Shortlist::clear() {
  size_ = 0;
  custom_starts_ = 0;
  rows_.clear();
}

void Shortlist::seed(std::span<const Probe> probes, std::span<LaneBytes> seeds) const {
  for (std::size_t i = 0; i < probes.size(); ++i) {
    seeds[i].fill(probes[i].usual_start);
    for_each_lane(custom_starts_, [&](std::size_t lane) {
      seeds[i][lane] = probes[i].state_of(segment_.start(slots_[lane]).board);
    });
  }
}

}  // namespace dejaboard::engine
