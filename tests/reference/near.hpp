// The cost of a near miss, computed plainly from the rules in docs/architecture.md ("How near misses are
// ranked"). It shares no code and no numbers with src/search/near, so a change to a cost must be made in
// both.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "reference/reference.hpp"

namespace dejaboard::engine::reference {

/// Judges every position of a game under every interpretation of a query, with no bound and no index.
class NearSearch {
 public:
  /// `games` are all those searched, which decide how rare each piece on each square is.
  NearSearch(const Query& query, std::span<const ReplayedGame> games);
  ~NearSearch();

  /// The cost of the game's closest position, in 64ths of a nat: under 1,024 for an exact match, and
  /// otherwise 1,024 plus its mistakes. Returns nothing if no position meets the conditions that must hold.
  std::optional<std::uint32_t> cost_of(const ReplayedGame& game) const;

  struct Interpretation;

 private:
  std::vector<Interpretation> interpretations_;
};

}  // namespace dejaboard::engine::reference
