#include "library/snapshot.hpp"

#include <algorithm>

namespace dejaboard {

std::vector<std::string> SnapshotPart::collections_of(Slot slot) const {
  std::vector<std::string> names{collection};
  for (const Overlap& overlap : overlaps) {
    if (overlap.shared.contains(slot)) names.push_back(overlap.collection_name);
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::size_t Snapshot::games() const {
  std::size_t count = 0;
  for (const SnapshotPart& part : parts) count += part.segment->games() - part.hidden.size();
  return count;
}

std::size_t Snapshot::plies() const {
  std::size_t count = 0;
  for (const SnapshotPart& part : parts) {
    const Segment& segment = *part.segment;
    count += segment.plies();
    for (std::size_t block = 0; block < segment.blocks(); ++block) {
      for_each_lane(part.hidden.in_block(block) & segment.lanes(block),
                    [&](std::size_t lane) { count -= segment[format::plies][slot_of(block, lane)]; });
    }
  }
  return count;
}

std::optional<GamePlace> Snapshot::find(GameId id) const {
  for (const SnapshotPart& part : parts) {
    const std::optional<Slot> slot = part.segment->find(id);
    if (slot && !part.hidden.contains(*slot)) return GamePlace{&part, *slot};
  }
  return std::nullopt;
}

}  // namespace dejaboard
