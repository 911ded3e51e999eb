#pragma once

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "search/match.hpp"
#include "search/near/anchor.hpp"
#include "search/near/leanings.hpp"

namespace dejaboard::engine {

/// Prices the positions of one game under one reading. The game and the reading must outlive it.
class Judge {
 public:
  Judge(const Reading& reading, const History& history, Leaning leaning);

  /// Once it passes `ceiling`, the cost is only some amount above that.
  Cost cost(std::size_t ply, Cost ceiling = ~Cost{0}) const;

  /// The ply of the written move, if the game has it near this one.
  std::optional<std::size_t> ply_of_move(std::size_t ply) const;
  /// The wrong clues, in words.
  std::vector<Difference> differences(std::size_t ply) const;
  /// Empty unless a written move was otherwise, or not played.
  std::string move_difference(std::size_t ply) const;

 private:
  /// What the move costs at a ply, and its place if the game has it.
  std::pair<Cost, const Anchoring*> anchoring_at(std::size_t ply) const;

  const Reading& reading_;
  const History& history_;
  Leaning leaning_;
  std::vector<Anchoring> anchorings_;
};

}  // namespace dejaboard::engine
