// What a search means, written plainly: one game at a time, replayed on a board. The tests hold the tuned
// paths to this. It reads a query's tree, and shares no code with what expands, transforms or matches it.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "query/query.hpp"

namespace dejaboard::engine::reference {

struct ReplayedGame {
  explicit ReplayedGame(const Game& game);

  GameId id;
  GameHeader header;
  std::vector<Position> positions;
  /// The move that led to each position.
  std::vector<PlayedMove> moves;
  /// Those of the same moves. They start empty.
  std::vector<MoveNotes> notes;
};

using PlyTest = std::function<bool(const ReplayedGame& game, std::size_t ply)>;
/// Tests a condition under a transform. `filter` names the player that a `Seated` node asks about.
PlyTest check_of(const Condition& condition, const Transform& transform, const GameFilter& filter = {});

struct Found {
  std::size_t ply;
  Transform transform;
};

/// Finds the first ply at which a game meets the query's position and motif, in the plainest way.
class ExactSearch {
 public:
  ExactSearch(const Query& query, const std::vector<Account>& accounts);

  std::optional<Found> first_match(const ReplayedGame& game) const;

 private:
  std::vector<std::pair<Transform, PlyTest>> ways_;
};

/// `accounts` are those of the collections searched.
bool passes_filter(const ReplayedGame& game, const GameFilter& filter, const std::vector<Account>& accounts);

/// Whether the player whom the filter names has that colour.
bool is_seated(const GameHeader& header, const GameFilter& filter, const std::vector<Account>& accounts,
               Color color);

}  // namespace dejaboard::engine::reference
