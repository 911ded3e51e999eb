#pragma once

#include <optional>
#include <vector>

#include "query/motifs.hpp"
#include "query/query.hpp"

namespace dejaboard::engine {

/// The clues that say who did what. Their meanings depend on each other, so they are added to a query
/// together, after all the rest.
struct Story {
  const Motif* motif = nullptr;
  /// The motifs that the game must have at any ply.
  std::vector<const Motif*> others{};
  /// Whether what is drawn as White is the player's, or else the opponent's.
  std::optional<bool> is_mine{};
  std::optional<Color> won_by{};
};

/// The query must have its `PlayedBy` test if the story has a side.
void add_story(Story story, const Motifs& motifs, Query& query);

}  // namespace dejaboard::engine
