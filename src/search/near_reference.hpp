#pragma once

#include <optional>
#include <vector>

#include "search/hit.hpp"
#include "search/near_model.hpp"

// What a near miss means, written plainly. It explains the hits that are shown, and the tests hold
// the tuned ranking to it.
namespace dejaboard::reference {

struct Closest {
  Cost cost = 0;
  std::size_t ply = 0;
  const Reading* reading = nullptr;
  std::vector<Difference> differences;
};

/// The cheapest position and reading, and of equals the earliest. Nothing if no position meets the
/// conditions.
std::optional<Closest> closest(const Game& game, const std::vector<Reading>& readings);

}  // namespace dejaboard::reference
