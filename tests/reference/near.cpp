#include "reference/reference.hpp"
#include "search/near/judge.hpp"

namespace dejaboard::engine::reference {

std::optional<Cost> closest(const ReplayedGame& game, const SegmentFilter& filter, Slot slot,
                            const std::vector<Reading>& readings) {
  History history;
  history.replay(filter.segment(), slot);
  std::optional<Cost> least;
  for (const Reading& reading : readings) {
    const PlyTest meets_conditions = check_of(reading.conditions);
    const Judge judge(reading, history, Leanings(reading, filter).of(slot));
    for (std::size_t ply = 0; ply < game.positions.size(); ++ply) {
      if (meets_conditions(game, ply)) least = std::min(least.value_or(~Cost{0}), judge.cost(ply));
    }
  }
  return least;
}

}  // namespace dejaboard::engine::reference
