#pragma once

#include <cstddef>
#include <vector>

#include "search/near/history.hpp"
#include "search/near/model.hpp"

namespace dejaboard::engine {

/// A move of the game that may be the remembered one.
struct Anchoring {
  std::size_t ply = 0;
  Cost cost = 0;
  /// An exact search for the written moves would match here.
  bool is_exact = false;
};

/// Replaces `found` with the game's moves that fit the anchor's skeleton, in the order played.
void find_anchorings(const Anchor& anchor, const History& history, std::vector<Anchoring>& found);

}  // namespace dejaboard::engine
