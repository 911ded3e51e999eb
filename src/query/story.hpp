#pragma once

#include <optional>
#include <vector>

#include "query/motifs.hpp"
#include "query/query.hpp"

namespace dejaboard::engine {

/// The options that say who did what. They bear on each other, so they join a query after all the rest.
struct Story {
  const Motif* motif = nullptr;
  /// Those that the game has at any ply.
  std::vector<const Motif*> others{};
  /// Whether what is drawn as White is the player's, or else the opponent's.
  std::optional<bool> is_mine{};
  std::optional<Color> won_by{};
};

/// The query must have its `PlayedBy` test if the story has a side.
void tell(Story story, const Motifs& motifs, Query& query);

}  // namespace dejaboard::engine
