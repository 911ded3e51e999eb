#pragma once

#include <optional>
#include <vector>

#include "search/game_filter.hpp"
#include "search/query.hpp"

// What a search means, written plainly: one game at a time, replayed on a board. The tuned paths
// must agree with this, and the tests hold them to it.
namespace dejaboard::reference {

/// The start position, then the one after each ply.
std::vector<Position> positions_of(const Game& game);

/// Whether the position at `ply` meets the target, what must follow it included.
bool meets(const Target& target, const std::vector<Position>& positions, std::size_t ply);

struct Match {
  std::size_t ply;
  Transform transform;
};
std::optional<Match> first_match(const Game& game, const Query& query);

bool passes_filter(const GameHeader& header, const GameFilter& filter, const std::vector<Owner>& owners);

}  // namespace dejaboard::reference
