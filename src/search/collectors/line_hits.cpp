#include "search/collectors/line_hits.hpp"

#include <algorithm>
#include <utility>

#include "segment/lines.hpp"

namespace dejaboard::engine {

void LineHit::sight(std::uint32_t key, LineMatch match) {
  LineMatch& known = sightings.try_emplace(key, match).first->second;
  known = std::min(known, match);
}

LineHit& LineHits::offer(LineSource source, const Segment& segment, Slot slot, Cost cost, LineMatch match) {
  const Segment& owner = segment.owner();
  const GameLine line = line_in(segment, slot);
  const GameId id = owner.id(line.slot);
  const FoundLine found{cost,
                        line.number,
                        !source.part.hidden.contains(line.slot),
                        owner.preference(line.slot),
                        owner.digest(line.slot),
                        source.number,
                        line.slot,
                        match};
  const auto [place, is_new] = by_id_.try_emplace(id.value);
  LineHit& hit = place->second;
  hit.id = id;
  if (is_new || found.is_better_than(hit.best)) hit.best = found;
  return hit;
}

Cost LineHits::cost_of_game(const Segment& segment, Slot slot) const {
  const auto known = by_id_.find(segment.owner().id(line_in(segment, slot).slot).value);
  return known == by_id_.end() ? ruled_out : known->second.best.cost;
}

void LineHits::merge(const LineHits& other) {
  for (const auto& [id, more] : other.by_id_) {
    LineHit& hit = by_id_.try_emplace(id, more).first->second;
    if (more.best.is_better_than(hit.best)) hit.best = more.best;
    hit.traits |= more.traits;
    for (const auto& [key, match] : more.sightings) hit.sight(key, match);
  }
}

std::vector<LineHit> LineHits::take() && {
  std::vector<LineHit> hits;
  hits.reserve(by_id_.size());
  for (auto& [id, hit] : by_id_) hits.push_back(std::move(hit));
  std::sort(hits.begin(), hits.end(), [](const LineHit& a, const LineHit& b) { return a.id < b.id; });
  return hits;
}

const LineHit* line_hit_of(std::span<const LineHit> hits, GameId id) {
  const auto found =
      std::partition_point(hits.begin(), hits.end(), [&](const LineHit& hit) { return hit.id < id; });
  return found != hits.end() && found->id == id ? &*found : nullptr;
}

PlacedLineHits::PlacedLineHits(std::span<const LineHit> hits, const Part& part, std::uint32_t part_number,
                               bool variations) {
  const auto place = [&](const LineHit& hit, Slot slot) {
    all.insert(slot);
    if (variations || hit.best.number == 0) wanted.insert(slot);
    by_slot.emplace(slot, &hit);
  };
  fetching_together(hits.size(), [&](std::size_t number) {
    const LineHit& hit = hits[number];
    if (hit.best.is_shown) {
      if (hit.best.part == part_number) place(hit, hit.best.slot);
      return;
    }
    for (const Slot slot : part.segment->slots_with(hit.id)) {
      if (!part.hidden.contains(slot)) place(hit, slot);
    }
  });
}

}  // namespace dejaboard::engine
