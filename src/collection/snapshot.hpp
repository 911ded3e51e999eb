#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "collection/other_copies.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

struct GamePlace;

/// Some collections as they were at one moment, with each game shown once. Later writes do not affect it.
struct Snapshot {
  struct Source {
    Part part;
    /// The part's games that other collections may have too.
    SlotSet shared{};
  };

  Snapshot() = default;
  explicit Snapshot(std::vector<Source> sources, std::shared_ptr<OtherCopies> copies_in_store = nullptr);
  /// Compares the sources' visible copies by id, and hides all but the best of each game. `groups` has a
  /// number for each source, and a tie between copies goes to the lower number.
  static Snapshot without_duplicates(std::vector<Source> sources, std::span<const CollectionId> groups);

  std::vector<Part> parts;
  /// `Source::shared` for each part.
  std::vector<SlotSet> shared;
  /// Null if the games are not from a store.
  std::shared_ptr<OtherCopies> other_copies;
  /// For a data set, which has no store: returns the other collections that have a part's game.
  std::function<std::vector<std::string>(std::size_t part, Slot slot)> also_in;
  /// The collections of which a download has fetched only some games.
  std::vector<std::string> partial;
  /// It shows every copy of each game, in the order of their collections.
  bool has_all_copies = false;
  /// The snapshots that `joined` made this one from. Holding them keeps their owners' data alive.
  std::vector<std::shared_ptr<const Snapshot>> joined_from;

  std::size_t games() const { return games_in(parts); }
  std::size_t plies() const;
  bool is_truncated() const;
  /// Returns the game with that id, or else one that has a copy with that alias.
  std::optional<GamePlace> find(GameId id) const;
  /// Like `find`, for the id of a site's address. If several games carry that address, it prefers the one
  /// that was played there to a study's chapter or a puzzle.
  std::optional<GamePlace> find_by_address(GameId id) const;

 private:
  std::optional<GamePlace> find_shown(GameId id) const;
  std::vector<GamePlace> find_aliased(GameId id) const;
};

/// Combines snapshots of different stores. Copies are recognised only by their ids, which is enough for
/// games from a site.
std::shared_ptr<const Snapshot> joined(std::vector<std::shared_ptr<const Snapshot>> snapshots);

/// Where a game lies in a snapshot, which must outlive this.
struct GamePlace {
  const Snapshot* snapshot = nullptr;
  std::size_t part = 0;
  Slot slot = 0;

  const Segment& segment() const { return *snapshot->parts[part].segment; }
  Game game() const { return segment().game(slot); }
  /// Returns the game's copies in the snapshot: this one, and then the others from the best down.
  std::vector<GamePlace> copies() const;
  /// Returns the sorted names of all collections that have the game, even those outside the snapshot.
  std::vector<std::string> collections() const;
};

}  // namespace dejaboard::engine
