#pragma once

#include <optional>
#include <string>
#include <vector>

#include "library/catalogue.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

struct GamePlace;

/// Some collections as they were at one moment, each game once. Later writes do not affect it.
struct Snapshot {
  std::vector<Part> parts;
  /// For each part, what it shares with other collections.
  std::vector<std::vector<Overlap>> overlaps;

  void add(Part part, std::vector<Overlap> shared = {});

  std::size_t games() const { return games_in(parts); }
  std::size_t plies() const;
  std::optional<GamePlace> find(GameId id) const;
};

/// Where a game lies in a snapshot, which must outlive this.
struct GamePlace {
  const Snapshot* snapshot = nullptr;
  std::size_t part = 0;
  Slot slot = 0;

  const Segment& segment() const { return *snapshot->parts[part].segment; }
  Game game() const { return segment().game(slot); }
  /// Every collection that has the game, in the snapshot or not, by name.
  std::vector<std::string> collections() const;
};

}  // namespace dejaboard::engine
