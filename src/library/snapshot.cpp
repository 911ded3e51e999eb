#include "library/snapshot.hpp"

#include <algorithm>
#include <deque>
#include <tuple>
#include <utility>

namespace dejaboard::engine {

void Snapshot::add(Part part, SlotSet shared_games) {
  parts.push_back(std::move(part));
  shared.push_back(std::move(shared_games));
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

std::shared_ptr<const Snapshot> joined(std::vector<std::shared_ptr<const Snapshot>> sources) {
  if (sources.size() == 1) return std::move(sources.front());
  auto whole = std::make_shared<Snapshot>();
  std::deque<SlotSet> shown;
  std::vector<Contender> contenders;
  for (std::size_t number = 0; number < sources.size(); ++number) {
    const Snapshot& source = *sources[number];
    if (source.holders) whole->holders = source.holders;
    whole->partial.insert(whole->partial.end(), source.partial.begin(), source.partial.end());
    whole->parts.insert(whole->parts.end(), source.parts.begin(), source.parts.end());
    whole->shared.insert(whole->shared.end(), source.shared.begin(), source.shared.end());
    for (const Part& part : source.parts) {
      SlotSet& slots = shown.emplace_back();
      for (std::size_t block = 0; block < part.segment->blocks(); ++block)
        slots.blocks.push_back(part.visible(block));
      contenders.push_back({part.segment, static_cast<CollectionId>(number), &slots});
    }
  }
  const std::vector<Overlaps> overlaps = reckon_overlaps(contenders);
  for (std::size_t part = 0; part < overlaps.size(); ++part) {
    whole->parts[part].hidden.insert(overlaps[part].unshown());
    whole->shared[part].insert(overlaps[part].shared);
  }
  whole->sources = std::move(sources);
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
  std::vector<GameId> ids = holders ? holders->games_with_alias(id) : std::vector<GameId>();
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

std::vector<std::string> GamePlace::collections() const {
  std::vector<std::string> names;
  if (snapshot->also_in) names = snapshot->also_in(part, slot);
  const bool is_shared = snapshot->shared[part].contains(slot);
  if (is_shared && snapshot->holders) names = snapshot->holders->collections_with(segment().id(slot));
  if (is_shared && !snapshot->sources.empty()) {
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
