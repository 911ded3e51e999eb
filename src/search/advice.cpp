#include "search/advice.hpp"

#include <algorithm>

#include "notation/piece_list.hpp"
#include "search/search.hpp"

namespace dejaboard {

std::vector<DroppedClue> clues_worth_dropping(const Snapshot& snapshot, const Query& query) {
  std::vector<DroppedClue> dropped;
  const auto try_without = [&](std::string clue, const auto& drop) {
    Query looser = query;
    drop(looser.target);
    if (looser.target == query.target) return;
    looser.limit = 0;
    const std::size_t games = Search(snapshot, looser).total();
    if (games > 0) dropped.push_back({std::move(clue), games});
  };
  const Sketch& sketch = query.target.sketch;
  for (const Square square : sketch.pattern.constrained()) {
    try_without(to_term(sketch.pattern[square], square),
                [&](Target& target) { target.sketch.pattern[square] = PieceSet::anything(); });
  }
  for (const Zone& zone : sketch.zones)
    try_without(to_term(zone), [&](Target& target) { std::erase(target.sketch.zones, zone); });
  try_without("the side to move", [](Target& target) { target.sketch.turn.reset(); });
  try_without("--material", [](Target& target) { target.material.reset(); });
  try_without("--moves", [](Target& target) { target.moves.reset(); });
  try_without("--mate", [](Target& target) { target.mate = false; });
  try_without("--final", [](Target& target) { target.final = false; });
  try_without("--then", [](Target& target) { target.then.clear(); });
  std::stable_sort(dropped.begin(), dropped.end(),
                   [](const DroppedClue& a, const DroppedClue& b) { return a.games < b.games; });
  return dropped;
}

std::optional<Query> nearest_instead(const Query& query, std::size_t count) {
  if (query.target.sketch.pattern.constrained().empty() || !query.motif.empty()) return std::nullopt;
  Query near = query;
  near.near = true;
  near.shift = false;
  near.offset = 0;
  near.limit = count;
  return near;
}

}  // namespace dejaboard
