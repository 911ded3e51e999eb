#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "library/snapshot.hpp"

namespace dejaboard {

/// A game that a search found, and all that decides its place among the others.
struct Found {
  GamePlace place;
  /// 0 for an exact match.
  std::uint32_t cost = 0;
  std::uint64_t time = 0;

  static Found at(const SnapshotPart& part, Slot slot, std::uint32_t cost = 0) {
    return {{&part, slot}, cost, (*part.segment)[format::times][slot]};
  }
};

/// Closest, then newest, then by id: an order that owes nothing to threads or segments.
inline bool comes_before(const Found& a, const Found& b) {
  if (a.cost != b.cost) return a.cost < b.cost;
  if (a.time != b.time) return a.time > b.time;
  return a.place.part->segment->id(a.place.slot) < b.place.part->segment->id(b.place.slot);
}

/// Keeps the first `capacity` of what it is offered, and no more in memory.
class BestFound {
 public:
  explicit BestFound(std::size_t capacity) : capacity_(capacity) {}

  void offer(const Found& found) {
    if (!is_full()) {
      kept_.push_back(found);
      if (is_full()) std::make_heap(kept_.begin(), kept_.end(), comes_before);
    } else if (capacity_ > 0 && comes_before(found, worst())) {
      std::pop_heap(kept_.begin(), kept_.end(), comes_before);
      kept_.back() = found;
      std::push_heap(kept_.begin(), kept_.end(), comes_before);
    }
  }

  std::size_t capacity() const { return capacity_; }
  bool is_full() const { return kept_.size() == capacity_; }
  /// Only when full and not empty.
  const Found& worst() const { return kept_.front(); }
  const std::vector<Found>& unordered() const { return kept_; }

  /// In order, without the first `offset`.
  std::vector<Found> take(std::size_t offset) && {
    std::sort(kept_.begin(), kept_.end(), comes_before);
    kept_.erase(kept_.begin(), kept_.begin() + static_cast<std::ptrdiff_t>(std::min(offset, kept_.size())));
    return std::move(kept_);
  }

 private:
  std::size_t capacity_;
  std::vector<Found> kept_;
};

}  // namespace dejaboard
