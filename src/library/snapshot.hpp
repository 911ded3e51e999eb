#pragma once

#include <optional>
#include <string>
#include <vector>

#include "library/catalogue.hpp"
#include "library/segment.hpp"

namespace dejaboard {

struct SnapshotPart {
  SegmentPtr segment;
  std::string collection;
  /// Games to pass over, because another part of the snapshot shows them.
  SlotSet hidden;
  /// With other collections.
  std::vector<Overlap> overlaps;

  LaneMask visible(std::size_t block) const { return segment->lanes(block) & ~hidden.in_block(block); }
  /// Every collection that has the game, in the snapshot or not, by name.
  std::vector<std::string> collections_of(Slot slot) const;
};

struct GamePlace {
  const SnapshotPart* part = nullptr;
  Slot slot = 0;

  Game game() const { return part->segment->game(slot); }
};

/// Some collections as they were at one moment, each game once. Later writes do not affect it.
struct Snapshot {
  std::vector<SnapshotPart> parts;

  std::size_t games() const;
  std::size_t plies() const;
  std::optional<GamePlace> find(GameId id) const;
};

}  // namespace dejaboard
