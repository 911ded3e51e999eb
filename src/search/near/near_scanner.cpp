#include "search/near/near_scanner.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <span>
#include <utility>

#include "search/near/replay.hpp"

namespace dejaboard::engine {
namespace {

constexpr Cost no_cost_yet = std::numeric_limits<Cost>::max();

/// The least cost of a game's `allowed` positions, if it is at most `ceiling`.
Cost least_cost(const Block& block, std::size_t lane, const Reading& reading, const BlockBounds& bounds,
                const Trace& allowed, Cost ceiling) {
  const auto is_promising = [&](std::size_t moment) {
    return bounds.at(moment, lane) <= ceiling && (allowed[moment] & lane_bit(lane)) != 0;
  };
  std::size_t end = std::min(allowed.size(), bounds.moments);
  while (end > 0 && !is_promising(end - 1)) --end;

  Cost least = no_cost_yet;
  Replay replay(block.segment().start(block.slot(lane)).board);
  const std::span<const StepRow> rows = block.rows();
  for (std::size_t moment = 0; moment < end; ++moment) {
    if (moment > 0) replay.apply(rows[moment - 1][lane]);
    if (!is_promising(moment)) continue;
    least = std::min(least, replay.cost(reading));
    ceiling = std::min(ceiling, least);
  }
  return least;
}

}  // namespace

NearScanner::NearScanner(Plan near_plan, const Kernel& kernel) : Scanner(std::move(near_plan), kernel) {
  MatcherCompiler compiler(plan().rarity);
  for (const Reading& reading : std::get<std::vector<Reading>>(plan().sought))
    readings_.push_back({reading, CostBound(reading), compiler.compile(reading.conditions)});
}

void NearScanner::rank_block(const BlockRun& run, Block& block, BlockBounds& bounds, Partial& partial) const {
  const LaneMask visible = run.filter.apply(block.number(), run.part.visible(block.number()));
  if (visible == 0) return;
  const auto found_at = [&](std::size_t lane, Cost cost) {
    return Found::at(block.segment(), run.part_number, block.slot(lane), cost);
  };
  const Found* const to_beat = partial.best.to_beat();
  const Cost ceiling = to_beat != nullptr ? to_beat->cost : no_cost_yet;
  const Block::Spare conditions_met(block);
  std::array<Cost, block_lanes> least;
  least.fill(no_cost_yet);
  LaneMask ranked = 0;

  for (const CompiledReading& compiled : readings_) {
    const Reading& reading = compiled.reading;
    const bool has_conditions = !reading.conditions.parts.empty();
    LaneMask lanes = compiled.conditions->candidates(block.segment(), block.number(), visible);
    if (has_conditions && lanes != 0) lanes = compiled.conditions->find(block, lanes, *conditions_met);
    ranked |= lanes;
    if (lanes == 0 || reading.price > ceiling || !partial.best.wants_any()) continue;

    compiled.bound.apply(block, lanes, ceiling, bounds);
    for_each_lane(bounds.promising, [&](std::size_t lane) {
      const Cost bound = bounds.least_in(lane);
      if (bound >= least[lane] || (bound == ceiling && !(found_at(lane, bound) < *to_beat))) return;
      block.count_pass();
      const Trace& allowed = has_conditions ? *conditions_met : block.positions();
      least[lane] = std::min(
          least[lane], least_cost(block, lane, reading, bounds, allowed, std::min(ceiling, least[lane])));
    });
  }

  partial.count.collect(ranked);
  for (std::size_t lane = 0; lane < block_lanes; ++lane) {
    if (least[lane] != no_cost_yet && least[lane] <= ceiling) partial.best.offer(found_at(lane, least[lane]));
  }
}

void NearScanner::scan_run(const BlockRun& run, Partial& partial, const Stop& stop) const {
  Block block(kernel(), run.filter, stop);
  BlockBounds bounds;
  for (std::size_t number = run.first; number < run.end; ++number) {
    block.count_pass();
    block.move_to(number);
    rank_block(run, block, bounds, partial);
  }
}

/// Of equally cheap positions it takes the earliest, and then the first reading.
std::optional<Match> NearScanner::explain(const Segment& segment, Slot slot, const Stop& stop) const {
  const SegmentFilter filter(plan().filter, segment);
  Block block(kernel(), filter, stop);
  block.move_to(slot / block_lanes);
  const std::size_t lane = slot % block_lanes;
  std::vector<Trace> allowed;
  for (const CompiledReading& compiled : readings_)
    keep_exactly(*compiled.conditions, block, lane_bit(lane), allowed.emplace_back(block.positions()));
  struct Closest {
    Cost cost;
    std::size_t moment;
    const Reading* reading;
    Replay replay;
  };
  std::optional<Closest> closest;
  Replay replay(segment.start(slot).board);
  for (std::size_t moment = 0; moment <= block.rows().size(); ++moment) {
    if (moment % 64 == 0) stop.check();
    if (moment > 0) replay.apply(block.rows()[moment - 1][lane]);
    for (std::size_t i = 0; i < readings_.size(); ++i) {
      if (lanes_at(allowed[i], moment) == 0) continue;
      const Cost cost = replay.cost(readings_[i].reading);
      if (!closest || cost < closest->cost) closest = Closest{cost, moment, &readings_[i].reading, replay};
    }
  }
  if (!closest) return std::nullopt;
  Match match = Match::at(segment, slot, block.ply_at(lane, closest->moment));
  match.transform = closest->reading->transform;
  match.score = score_of(closest->cost);
  match.differences = closest->replay.differences(*closest->reading);
  for (const Clue& clue : closest->reading->clues) match.marked |= Bitboard(clue.square);
  return match;
}

}  // namespace dejaboard::engine
