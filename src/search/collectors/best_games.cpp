#include "search/collectors/best_games.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace dejaboard::engine {

void BestGames::offer(const Found& found) {
  if (kept_.size() < capacity_) {
    kept_.push_back(found);
    if (kept_.size() == capacity_) std::make_heap(kept_.begin(), kept_.end());
  } else if (wants_any() && found < kept_.front()) {
    std::pop_heap(kept_.begin(), kept_.end());
    kept_.back() = found;
    std::push_heap(kept_.begin(), kept_.end());
  }
}

void BestGames::collect(const Segment& segment, std::uint32_t part, std::size_t block, LaneMask lanes) {
  if (!wants_any()) return;
  // Most games are too old, which is quicker to see than their ids.
  const auto times = segment[format::times];
  const std::uint64_t oldest_kept = to_beat() != nullptr ? to_beat()->time : 0;
  for_each_lane(lanes, [&](std::size_t lane) {
    const Slot slot = slot_of(block, lane);
    if (times[slot] >= oldest_kept) offer(Found::at(segment, part, slot));
  });
}

void BestGames::merge(const BestGames& other) {
  assert(capacity_ == other.capacity_);
  for (const Found& found : other.kept_) offer(found);
}

std::vector<Found> BestGames::take(std::size_t offset) && {
  std::sort(kept_.begin(), kept_.end());
  kept_.erase(kept_.begin(), kept_.begin() + static_cast<std::ptrdiff_t>(std::min(offset, kept_.size())));
  return std::move(kept_);
}

}  // namespace dejaboard::engine
