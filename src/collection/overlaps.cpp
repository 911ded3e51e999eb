#include "collection/overlaps.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <span>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

namespace dejaboard::engine {
namespace {

/// Walks a candidate's ids in order.
struct IdCursor {
  GameId id;
  std::size_t candidate = 0;
  std::size_t next_rank = 0;
  Slot slot = 0;

  bool advance(const CandidateSegment& source) {
    const Segment& segment = *source.segment;
    while (next_rank < segment.games()) {
      id = segment[format::sorted_ids][next_rank];
      slot = segment.slot_by_id(next_rank++);
      if (source.only == nullptr || source.only->contains(slot)) return true;
    }
    return false;
  }
};

}  // namespace

SlotSet Overlaps::unshown() const {
  SlotSet both = replaced;
  both.insert(hidden);
  return both;
}

Overlaps Overlaps::moved_to(std::span<const Slot> slots) const {
  Overlaps moved;
  for (const auto kind : kinds) (this->*kind).for_each([&](Slot slot) { (moved.*kind).insert(slots[slot]); });
  return moved;
}

void for_each_duplicate_group(std::span<const CandidateSegment> candidates,
                              const std::function<void(std::span<const RankedCopy>)>& visit) {
  if (candidates.size() == 1) {
    const auto ids = (*candidates.front().segment)[format::sorted_ids];
    if (std::adjacent_find(ids.begin(), ids.end()) == ids.end()) return;
  }
  const auto is_later = [](const IdCursor& a, const IdCursor& b) { return a.id > b.id; };
  std::priority_queue<IdCursor, std::vector<IdCursor>, decltype(is_later)> cursors;
  const auto advance = [&](IdCursor cursor) {
    if (cursor.advance(candidates[cursor.candidate])) cursors.push(cursor);
  };
  for (std::size_t number = 0; number < candidates.size(); ++number) advance({{}, number});
  std::vector<IdCursor> copies;
  std::vector<RankedCopy> ranked;
  while (!cursors.empty()) {
    for (copies.clear(); !cursors.empty() && (copies.empty() || cursors.top().id == copies[0].id);) {
      copies.push_back(cursors.top());
      cursors.pop();
      advance(copies.back());
    }
    if (copies.size() == 1) continue;
    ranked.clear();
    for (const IdCursor& copy : copies) {
      const CandidateSegment& owner = candidates[copy.candidate];
      ranked.push_back(
          {{owner.segment->preference(copy.slot), owner.collection, owner.segment->digest(copy.slot)},
           copy.candidate,
           copy.slot});
    }
    std::sort(ranked.begin(), ranked.end(), [](const RankedCopy& a, const RankedCopy& b) {
      return std::tie(a.rank, a.candidate, a.slot) > std::tie(b.rank, b.candidate, b.slot);
    });
    visit(ranked);
  }
}

std::vector<Overlaps> compute_overlaps(std::span<const CandidateSegment> candidates) {
  std::vector<Overlaps> overlaps(candidates.size());
  // The last duplicate group in which each collection had a copy.
  std::unordered_map<CollectionId, std::size_t> seen_in;
  std::size_t group = 0;
  for_each_duplicate_group(candidates, [&](std::span<const RankedCopy> copies) {
    const RankedCopy& best = copies.front();
    seen_in[candidates[best.candidate].collection] = ++group;
    for (const RankedCopy& copy : copies.subspan(1)) {
      Overlaps& own = overlaps[copy.candidate];
      if (std::exchange(seen_in[candidates[copy.candidate].collection], group) == group) {
        own.replaced.insert(copy.slot);
        continue;
      }
      own.shared.insert(copy.slot);
      own.hidden.insert(copy.slot);
      overlaps[best.candidate].shared.insert(best.slot);
    }
  });
  return overlaps;
}

}  // namespace dejaboard::engine
