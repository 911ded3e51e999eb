#include "collection/snapshot.hpp"

#include <algorithm>

#include <tuple>
#include <utility>

namespace dejaboard::engine {

Snapshot::Snapshot(std::vector<Source> sources, std::shared_ptr<OtherCopies> copies_in_store)
    : other_copies(std::move(copies_in_store)) {
  for (Source& source : sources) {
    parts.push_back(std::move(source.part));
    shared.push_back(std::move(source.shared));
  }
}

Snapshot Snapshot::without_duplicates(std::vector<Source> sources, std::span<const CollectionId> groups) {
  std::vector<SlotSet> visible(sources.size());
  std::vector<CandidateSegment> candidates;
  for (std::size_t number = 0; number < sources.size(); ++number) {
    const Part& part = sources[number].part;
    for (std::size_t block = 0; block < part.segment->blocks(); ++block)
      visible[number].blocks.push_back(part.visible(block));
    candidates.push_back({part.segment, groups[number], &visible[number]});
  }
  const std::vector<Overlaps> overlaps = compute_overlaps(candidates);
  for (std::size_t number = 0; number < sources.size(); ++number) {
    sources[number].part.hidden.insert(overlaps[number].unshown());
    sources[number].shared.insert(overlaps[number].shared);
  }
  return Snapshot(std::move(sources));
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

bool Snapshot::is_truncated() const {
  return std::any_of(parts.begin(), parts.end(),
                     [](const Part& part) { return part.segment->is_truncated(); });
}

std::shared_ptr<const Snapshot> joined(std::vector<std::shared_ptr<const Snapshot>> snapshots) {
  if (snapshots.size() == 1) return std::move(snapshots.front());
  std::vector<Snapshot::Source> sources;
  std::vector<CollectionId> groups;
  for (std::size_t number = 0; number < snapshots.size(); ++number) {
    const Snapshot& snapshot = *snapshots[number];
    for (std::size_t part = 0; part < snapshot.parts.size(); ++part) {
      sources.push_back({snapshot.parts[part], snapshot.shared[part]});
      groups.push_back(static_cast<CollectionId>(number));
    }
  }
  const auto whole = std::make_shared<Snapshot>(Snapshot::without_duplicates(std::move(sources), groups));
  for (const std::shared_ptr<const Snapshot>& snapshot : snapshots) {
    if (snapshot->other_copies) whole->other_copies = snapshot->other_copies;
    whole->partial.insert(whole->partial.end(), snapshot->partial.begin(), snapshot->partial.end());
  }
  whole->joined_from = std::move(snapshots);
  return whole;
}

std::optional<GamePlace> Snapshot::find_shown(GameId id) const {
  for (std::size_t part = 0; part < parts.size(); ++part) {
    for (const Slot slot : parts[part].segment->slots_with(id)) {
      if (!parts[part].hidden.contains(slot)) return GamePlace{this, part, slot};
    }
  }
  return std::nullopt;
}

std::vector<GamePlace> Snapshot::find_aliased(GameId id) const {
  std::vector<GameId> ids = other_copies ? other_copies->games_with_alias(id) : std::vector<GameId>();
  for (const Part& part : parts) {
    for (const Slot slot : part.segment->slots_with_alias(id)) ids.push_back(part.segment->id(slot));
  }
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  std::vector<GamePlace> places;
  for (const GameId aliased : ids) {
    if (const std::optional<GamePlace> place = find_shown(aliased)) places.push_back(*place);
  }
  return places;
}

std::optional<GamePlace> Snapshot::find(GameId id) const {
  if (const std::optional<GamePlace> place = find_shown(id)) return place;
  const std::vector<GamePlace> places = find_aliased(id);
  return places.empty() ? std::nullopt : std::optional(places.front());
}

std::optional<GamePlace> Snapshot::find_by_address(GameId id) const {
  const auto likeness = [](GamePlace place) {
    const Game game = place.game();
    return std::tuple(game.header.chapter == 0, game.origin.is_usual(), game.notes != Notes::written,
                      game.plies);
  };
  std::optional<GamePlace> best = find_shown(id);
  for (const GamePlace place : find_aliased(id)) {
    if (!best || likeness(place) > likeness(*best)) best = place;
  }
  return best;
}

std::vector<GamePlace> GamePlace::copies() const {
  std::vector<GamePlace> all{*this};
  const GameId id = segment().id(slot);
  for (std::size_t other = 0; other < snapshot->parts.size(); ++other) {
    for (const Slot found : snapshot->parts[other].segment->slots_with(id)) {
      if (other != part || found != slot) all.push_back({snapshot, other, found});
    }
  }
  const auto rank = [](GamePlace copy) {
    return std::pair(~copy.segment().preference(copy.slot), copy.segment().digest(copy.slot));
  };
  std::sort(all.begin() + 1, all.end(), [&](GamePlace a, GamePlace b) { return rank(a) < rank(b); });
  return all;
}

std::vector<std::string> GamePlace::collections() const {
  std::vector<std::string> names;
  if (snapshot->also_in) names = snapshot->also_in(part, slot);
  const bool is_shared = snapshot->shared[part].contains(slot);
  if (is_shared && snapshot->other_copies)
    names = snapshot->other_copies->collections_with(segment().id(slot));
  if (is_shared && !snapshot->joined_from.empty()) {
    for (const Part& other : snapshot->parts) {
      if (!other.segment->slots_with(segment().id(slot)).empty()) names.push_back(other.collection);
    }
  }
  names.push_back(snapshot->parts[part].collection);
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

}  // namespace dejaboard::engine
