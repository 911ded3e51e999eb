#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "library/holders.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

struct GamePlace;

/// Some collections as they were at one moment, each game once. Later writes do not affect its games.
struct Snapshot {
  std::vector<Part> parts;
  /// For each part, the games that other collections may have too.
  std::vector<SlotSet> shared;
  /// Null where there is no library.
  std::shared_ptr<Holders> holders;
  /// In place of `holders`: the other collections that have a part's game.
  std::function<std::vector<std::string>(std::size_t part, Slot slot)> also_in;
  /// The collections of which a download has fetched only some games.
  std::vector<std::string> partial;
  /// What it was `joined` from, if it was.
  std::vector<std::shared_ptr<const Snapshot>> sources;

  void add(Part part, SlotSet shared_games = {});

  std::size_t games() const { return games_in(parts); }
  std::size_t plies() const;
  bool is_truncated() const;
  /// The game with that id, or else one with a copy that would have it by itself.
  std::optional<GamePlace> find(GameId id) const;
  /// Of the games that carry a site's address, the one that was played there rather than a chapter or a
  /// puzzle.
  std::optional<GamePlace> find_by_address(GameId id) const;

 private:
  std::optional<GamePlace> find_shown(GameId id) const;
  std::vector<GamePlace> find_aliased(GameId id) const;
};

/// Snapshots of different libraries as one. A game is shown once if its copies have one id, as a site's do.
std::shared_ptr<const Snapshot> joined(std::vector<std::shared_ptr<const Snapshot>> sources);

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
