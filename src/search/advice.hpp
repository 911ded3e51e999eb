#pragma once

#include <optional>
#include <string>
#include <vector>

#include "library/snapshot.hpp"
#include "search/query.hpp"

// Help for a search that found nothing.
namespace dejaboard {

struct DroppedClue {
  /// As a piece list's term or an option: `Nf7`, `--mate`.
  std::string clue;
  std::size_t games = 0;
};

/// Each clue or condition without which some games would match, those leaving the fewest first.
std::vector<DroppedClue> clues_worth_dropping(const Snapshot& snapshot, const Query& query);

/// The query for the `count` nearest misses, if it has any squares to be near to.
std::optional<Query> nearest_instead(const Query& query, std::size_t count);

}  // namespace dejaboard
