#include "library/snapshot.hpp"

#include <algorithm>
#include <utility>

namespace dejaboard::engine {

void Snapshot::add(Part part, std::vector<Overlap> shared) {
  parts.push_back(std::move(part));
  overlaps.push_back(std::move(shared));
}

std::size_t Snapshot::plies() const {
  std::size_t count = 0;
  for (const Part& part : parts) {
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
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const std::optional<Slot> slot = parts[part].segment->find(id);
    if (slot && !parts[part].hidden.contains(*slot)) return GamePlace{this, part, *slot};
  }
  return std::nullopt;
}

std::vector<std::string> GamePlace::collections() const {
  std::vector<std::string> names{snapshot->parts[part].collection};
  for (const Overlap& overlap : snapshot->overlaps[part]) {
    if (overlap.shared.contains(slot)) names.push_back(overlap.collection_name);
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace dejaboard::engine
