#include "search/scanner.hpp"

#include "search/near/shared_ceiling.hpp"
#include "segment/lines.hpp"

namespace dejaboard::engine {

void BlockRun::add_lines(Partial& partial, std::size_t block, LaneMask lanes, Cost cost) const {
  for_each_lane(lanes, [&](std::size_t lane) {
    partial.lines.offer({*owner, part_number}, *part.segment, slot_of(block, lane), cost);
  });
}

void BlockRun::offer(Partial& partial, Slot slot, Cost cost) const {
  const Segment& segment = *part.segment;
  if (owner == nullptr) {
    partial.best.offer(Found::at(segment, part_number, slot, cost));
    if (ceiling != nullptr) ceiling->note(cost);
    return;
  }
  const GameId game = partial.lines.offer({*owner, part_number}, segment, slot, cost).id;
  // A hidden copy has not been filtered, so its game may not be listed at all.
  if (ceiling != nullptr && !owner->hidden.contains(line_in(segment, slot).slot)) ceiling->note(cost, game);
}

}  // namespace dejaboard::engine
