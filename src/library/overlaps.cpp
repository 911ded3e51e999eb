#include "library/overlaps.hpp"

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

/// Walks a contender's ids in order.
struct IdCursor {
  GameId id;
  std::size_t contender = 0;
  std::size_t next_rank = 0;
  Slot slot = 0;

  bool advance(const Contender& source) {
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

void for_each_contest(std::span<const Contender> contenders,
                      const std::function<void(std::span<const RankedCopy>)>& visit) {
  if (contenders.size() == 1) {
    const auto ids = (*contenders.front().segment)[format::sorted_ids];
    if (std::adjacent_find(ids.begin(), ids.end()) == ids.end()) return;
  }
  const auto is_later = [](const IdCursor& a, const IdCursor& b) { return a.id > b.id; };
  std::priority_queue<IdCursor, std::vector<IdCursor>, decltype(is_later)> cursors;
  const auto advance = [&](IdCursor cursor) {
    if (cursor.advance(contenders[cursor.contender])) cursors.push(cursor);
  };
  for (std::size_t number = 0; number < contenders.size(); ++number) advance({{}, number});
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
      const Contender& holder = contenders[copy.contender];
      ranked.push_back(
          {{holder.segment->worth(copy.slot), holder.collection, holder.segment->digest(copy.slot)},
           copy.contender,
           copy.slot});
    }
    std::sort(ranked.begin(), ranked.end(), [](const RankedCopy& a, const RankedCopy& b) {
      return std::tie(a.standing, a.contender, a.slot) > std::tie(b.standing, b.contender, b.slot);
    });
    visit(ranked);
  }
}

std::vector<Overlaps> reckon_overlaps(std::span<const Contender> contenders) {
  std::vector<Overlaps> overlaps(contenders.size());
  // The last contest in which each collection had a copy.
  std::unordered_map<CollectionId, std::size_t> seen_in;
  std::size_t contest = 0;
  for_each_contest(contenders, [&](std::span<const RankedCopy> copies) {
    const RankedCopy& best = copies.front();
    seen_in[contenders[best.contender].collection] = ++contest;
    for (const RankedCopy& copy : copies.subspan(1)) {
      Overlaps& own = overlaps[copy.contender];
      if (std::exchange(seen_in[contenders[copy.contender].collection], contest) == contest) {
        own.replaced.insert(copy.slot);
        continue;
      }
      own.shared.insert(copy.slot);
      own.hidden.insert(copy.slot);
      overlaps[best.contender].shared.insert(best.slot);
    }
  });
  return overlaps;
}

}  // namespace dejaboard::engine
