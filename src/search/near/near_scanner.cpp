#include "search/near/near_scanner.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "search/near/judge.hpp"
#include "search/near/shared_ceiling.hpp"

namespace dejaboard::engine {
namespace {

constexpr Cost no_cost_yet = ~Cost{0};
/// Judging this many positions counts as one pass for `Block::count_pass`.
constexpr std::size_t plies_per_pass = 64;

/// Leaves in `allowed` the moments that meet the conditions, and returns their lanes.
LaneMask meet(const Matcher& conditions, Block& block, LaneMask lanes, Trace& allowed) {
  lanes = conditions.candidates(block.segment(), block.number(), lanes);
  return lanes == 0 ? 0 : conditions.find(block, lanes, allowed);
}

/// The least that a game's positions pay for being crowded, which is what its last one pays.
Cost least_crowding(const Reading& reading, const Segment& segment, Slot slot) {
  if (reading.anchor || segment.size_of(format::final_material) == 0) return 0;
  const FinalMaterial last = segment.at(format::final_material, slot);
  return cost_of_crowding(std::size_t{last.pieces[0]} + last.pieces[1]);
}

struct Closest {
  std::size_t ply = 0;
  Cost cost = 0;
};

/// A game's cheapest position, or the earliest of several, unless all cost more than `most`. The game has
/// `lane` in `bounds`, and in `allowed` if that is not null.
std::optional<Closest> closest_position(const Judge& judge, const History& history, const ClueBounds& bounds,
                                        const Trace* allowed, std::size_t lane, Cost floor, Cost most,
                                        Block& block) {
  std::optional<Closest> closest;
  const auto clues_at = [&](std::size_t ply) { return bounds.at(history.moment_of(ply), lane); };
  const auto consider = [&](std::size_t ply) {
    const Cost clues = clues_at(ply);
    // Only a position without a wrong clue can be exact, and so cost less than these sums.
    if (clues != 0 && (floor + clues > most || judge.cost_besides_clues(ply) + clues > most)) return;
    if (allowed != nullptr && (lanes_at(*allowed, history.moment_of(ply)) & lane_bit(lane)) == 0) return;
    const Cost cost = judge.cost(ply, most);
    if (cost > most || (closest && cost == closest->cost && ply > closest->ply)) return;
    closest = {ply, cost};
    most = cost;
  };
  // The position with the lowest bound goes first, since its cost rules out most of the others.
  std::size_t likeliest = 0;
  while (likeliest < history.plies() && clues_at(likeliest) != bounds.least_in(lane)) ++likeliest;
  consider(likeliest);
  for (std::size_t ply = 0; ply <= history.plies(); ++ply) {
    if (ply % plies_per_pass == 0) block.count_pass();
    if (ply != likeliest) consider(ply);
  }
  return closest;
}

}  // namespace

/// One thread's work on one run of blocks.
class NearScanner::Ranking {
 public:
  Ranking(const NearScanner& scanner, const BlockRun& run, Partial& partial, const Stop& stop)
      : scanner_(scanner),
        run_(run),
        partial_(partial),
        block_(scanner.kernel(), run.filter, stop),
        least_((run.end - run.first) * block_lanes, no_cost_yet) {
    for (const CompiledReading& compiled : scanner.readings_)
      entries_.push_back({compiled, Priors(compiled.reading, run.filter), Shortlist(*run.part.segment)});
  }

  void add_block(std::size_t number) {
    block_.move_to(number);
    block_.count_pass(scanner_.index_passes_ + run_.filter.passes());
    LaneMask visible = run_.filter.apply(number, run_.part.visible(number));
    if (!run_.other_costs.empty())
      visible = lanes_that(
          visible, [&](std::size_t lane) { return other_cost_of(slot_of(number, lane)) != ruled_out; });
    LaneMask ranked = run_.wanted_for_lines(number);
    // A game begins at the cost of its closest line, which its main line may then lower.
    for_each_lane(ranked, [&](std::size_t lane) {
      const Slot slot = slot_of(number, lane);
      if (run_.cost_in_lines(slot) == ruled_out) return;
      least_of(slot) = run_.cost_in_lines(slot);
      judged_.push_back(slot);
    });
    if ((visible | ranked) == 0) return;
    for (Entry& entry : entries_) {
      ranked |= entry.meeting = lanes_meeting(entry, visible);
      if (partial_.best.wants_any())
        for_each_lane(viable_lanes(entry), [&](std::size_t lane) { list(entry, lane); });
    }
    run_.owner != nullptr ? run_.add_lines(partial_, number, ranked, ruled_out)
                          : partial_.count.collect(ranked);
    // Once this many games have a cost, offering them lowers the ceiling enough to be worth ranking the
    // shortlists before they are full.
    if (2 * judged_.size() >= scanner_.plan().keep) settle();
  }

  /// Ranks what is on the shortlists, and offers each judged game once, at its lowest cost under any reading.
  void settle() {
    for (Entry& entry : entries_) rank_listed(entry);
    for (const Slot slot : judged_) run_.offer(partial_, slot, least_of(slot));
    judged_.clear();
  }

 private:
  /// The least that a game can cost under a reading, not counting its clues.
  struct Floor {
    Prior prior;
    Cost inexact = 0;
    bool maybe_exact = false;

    Cost with(Cost clues) const { return maybe_exact && clues == 0 ? prior.exact() : inexact + clues; }
  };

  /// A reading, with what is known under it of the present block and of its shortlist.
  struct Entry {
    const CompiledReading& compiled;
    Priors priors;
    /// Each reading has its own, since few games are viable under several.
    Shortlist shortlist;
    std::optional<IndexBound::Unvisited> unvisited{};
    LaneMask meeting = 0;
    const Trace* allowed = nullptr;
    Trace own_allowed{};
    std::array<Floor, block_lanes> floors{};
    Trace listed_allowed{};
    std::array<Floor, block_lanes> listed_floors{};
  };

  Cost other_cost_of(Slot slot) const { return run_.other_costs[slot - slot_of(run_.first, 0)]; }
  Cost& least_of(Slot slot) { return least_[slot - slot_of(run_.first, 0)]; }

  Cost ceiling() const {
    const Found* const to_beat = partial_.best.to_beat();
    return std::min(to_beat != nullptr ? to_beat->cost : no_cost_yet,
                    run_.ceiling != nullptr ? run_.ceiling->get() : no_cost_yet);
  }
  Found found_at(Slot slot, Cost cost) const {
    return Found::at(*run_.part.segment, run_.part_number, slot, cost);
  }
  bool would_be_kept(Slot slot, Cost cost) const {
    if (run_.owner != nullptr)
      return cost <= ceiling() && cost <= partial_.lines.cost_of_game(*run_.part.segment, slot);
    const Found* const to_beat = partial_.best.to_beat();
    return cost <= ceiling() &&
           (to_beat == nullptr || cost < to_beat->cost || found_at(slot, cost) < *to_beat);
  }

  LaneMask lanes_meeting(Entry& entry, LaneMask visible) {
    const MatcherPtr& conditions = entry.compiled.conditions;
    if (!conditions || visible == 0) return visible;
    const Entry& first = *std::find_if(entries_.begin(), entries_.end(), [&](const Entry& each) {
      return each.compiled.conditions == conditions;
    });
    entry.allowed = &first.own_allowed;
    return &first != &entry ? first.meeting : meet(*conditions, block_, visible, entry.own_allowed);
  }

  LaneMask viable_lanes(Entry& entry) {
    const Reading& reading = entry.compiled.reading;
    const Cost least = entry.priors.least_inexact(block_.number()) + reading.transform_cost;
    const Cost most = ceiling();
    if (entry.meeting == 0 || (least > most && reading.transform_cost != 0)) return 0;
    if (!entry.unvisited)
      entry.unvisited = entry.compiled.index_bound.look_up(block_.segment(), run_.first, run_.end);
    const IndexBound::Verdict verdict = entry.compiled.index_bound.apply(
        block_, *entry.unvisited, entry.meeting, least <= most ? std::optional(most - least) : std::nullopt);
    const auto endgame_distances = reading.endgame && verdict.viable != 0
                                       ? reading.endgame->least_distances(block_.segment(), block_.number())
                                       : std::array<std::uint8_t, block_lanes>();
    return lanes_that(verdict.viable, [&](std::size_t lane) {
      Floor& floor = entry.floors[lane];
      floor.prior = entry.priors.of(block_.slot(lane));
      if (!run_.other_costs.empty()) floor.prior.always += other_cost_of(block_.slot(lane));
      floor.inexact = floor.prior.inexact() + reading.transform_cost +
                      cost_of_another_endgame * endgame_distances[lane] +
                      least_crowding(reading, block_.segment(), block_.slot(lane));
      floor.maybe_exact = (verdict.maybe_exact & lane_bit(lane)) != 0;
      const Cost bound =
          floor.maybe_exact ? floor.with(0) : floor.inexact + verdict.costs[lane] * verdict.unit;
      if ((verdict.without_anchor & lane_bit(lane)) != 0) floor.inexact += reading.anchor->absent;
      return would_be_kept(block_.slot(lane), bound);
    });
  }

  void list(Entry& entry, std::size_t lane) {
    block_.count_pass();
    const std::size_t place = entry.shortlist.add(block_.slot(lane));
    entry.listed_floors[place] = entry.floors[lane];
    if (entry.allowed != nullptr) {
      entry.listed_allowed.resize(std::max(entry.listed_allowed.size(), entry.allowed->size()));
      for (std::size_t moment = 0; moment < entry.allowed->size(); ++moment)
        entry.listed_allowed[moment] |= ((*entry.allowed)[moment] >> lane & 1U) << place;
    }
    if (entry.shortlist.size() == block_lanes) rank_listed(entry);
  }

  void rank_listed(Entry& entry) {
    block_.count_pass();
    Shortlist& listed = entry.shortlist;
    std::array<Cost, block_lanes> rooms{};
    LaneMask lanes = 0;
    for (std::size_t lane = 0; lane < listed.size(); ++lane) {
      const Floor& floor = entry.listed_floors[lane];
      const Cost most = std::min(ceiling(), least_of(listed.slot(lane)));
      rooms[lane] = most - std::min(most, floor.inexact);
      if (floor.with(0) <= most) lanes |= lane_bit(lane);
    }
    if (lanes != 0) {
      listed.gather(lanes);
      lanes = entry.compiled.cost_bound.apply(block_, listed, lanes, rooms, bounds_);
    }
    for_each_lane(lanes, [&](std::size_t lane) {
      const Slot slot = listed.slot(lane);
      const Cost bound = entry.listed_floors[lane].with(bounds_.least_in(lane));
      Cost& least = least_of(slot);
      const bool is_new = least == no_cost_yet;
      if (bound < least && would_be_kept(slot, bound)) judge(entry, lane, least);
      if (is_new && least != no_cost_yet) judged_.push_back(slot);
    });
    entry.shortlist.clear();
    entry.listed_allowed.clear();
  }

  void judge(const Entry& entry, std::size_t lane, Cost& least) {
    const Floor& floor = entry.listed_floors[lane];
    history_.replay(entry.shortlist.segment(), entry.shortlist.slot(lane));
    const Judge judge(entry.compiled.reading, history_, floor.prior);
    const Trace* const allowed = entry.allowed != nullptr ? &entry.listed_allowed : nullptr;
    if (const auto closest = closest_position(judge, history_, bounds_, allowed, lane, floor.inexact,
                                              std::min(ceiling(), least - 1), block_))
      least = closest->cost;
  }

  const NearScanner& scanner_;
  const BlockRun& run_;
  Partial& partial_;
  Block block_;
  /// The lowest cost so far of each game of the run.
  std::vector<Cost> least_;
  /// The games that have been judged but not yet offered.
  std::vector<Slot> judged_;
  std::vector<Entry> entries_;
  ClueBounds bounds_;
  History history_;
};

NearScanner::NearScanner(Plan near_plan, const Kernel& kernel, const Stop& stop)
    : Scanner(std::move(near_plan), kernel) {
  MatcherCompiler compiler(plan().rarity);
  for (const Reading& reading : std::get<std::vector<Reading>>(plan().sought)) {
    stop.check();
    const auto same = std::find_if(readings_.begin(), readings_.end(), [&](const CompiledReading& each) {
      return each.reading.conditions == reading.conditions;
    });
    MatcherPtr conditions = same != readings_.end()            ? same->conditions
                            : reading.conditions.parts.empty() ? nullptr
                                                               : compiler.compile(reading.conditions);
    readings_.push_back({reading, IndexBound(reading), CostBound(reading), std::move(conditions)});
  }
  index_passes_ = compiler.index_passes();
}

void NearScanner::scan_run(const BlockRun& run, Partial& partial, const Stop& stop) const {
  Ranking ranking(*this, run, partial, stop);
  for (std::size_t number = run.first; number < run.end; ++number) ranking.add_block(number);
  ranking.settle();
}

/// Of equally cheap positions it takes the first reading's, and then the earliest. A near miss is shown at
/// the remembered move, even if the pieces fit better at another ply.
std::optional<Match> NearScanner::explain(const Segment& segment, Slot slot, const Stop& stop) const {
  const SegmentFilter filter(plan().filter, segment);
  Block block(kernel(), filter, stop);
  block.move_to(slot / block_lanes);
  const std::size_t lane = slot % block_lanes;
  // The game keeps its lane, so that the bounds line up with the conditions' trace.
  Shortlist alone(segment);
  while (alone.size() <= lane) alone.add(slot);
  alone.gather(lane_bit(lane));
  ClueBounds bounds;
  History history;
  history.replay(segment, slot);
  Cost least = no_cost_yet;
  std::optional<Match> match;
  Trace allowed;
  for (const CompiledReading& compiled : readings_) {
    const Reading& reading = compiled.reading;
    stop.check();
    const Prior prior = Priors(reading, filter).of(slot);
    const Cost floor = prior.inexact() + reading.transform_cost;
    if (least == 0 || (floor >= least && reading.transform_cost != 0)) continue;
    if (compiled.conditions && meet(*compiled.conditions, block, lane_bit(lane), allowed) == 0) continue;
    std::array<Cost, block_lanes> rooms{};
    rooms[lane] = least - std::min(least, floor);
    if (compiled.cost_bound.apply(block, alone, lane_bit(lane), rooms, bounds) == 0) continue;
    const Judge judge(reading, history, prior);
    const auto closest = closest_position(judge, history, bounds, compiled.conditions ? &allowed : nullptr,
                                          lane, floor, least - 1, block);
    if (!closest) continue;
    least = closest->cost;
    const auto is_allowed = [&](std::size_t ply) {
      return !compiled.conditions || (lanes_at(allowed, history.moment_of(ply)) & lane_bit(lane)) != 0;
    };
    const std::optional<std::size_t> of_move = judge.ply_of_move(closest->ply);
    const std::size_t shown =
        least >= cost_of_a_miss && of_move && is_allowed(*of_move) ? *of_move : closest->ply;
    match = Match::at(segment, slot, shown);
    match->transform = reading.transform;
    match->score = score_of(least);
    match->differences = judge.differences(shown);
    match->move_difference = judge.move_difference(shown);
    for (const Clue& clue : reading.clues) match->marked |= Bitboard(clue.square);
    if (of_move == shown) match->marked |= Bitboard(history.move(shown).to);
  }
  return match;
}

}  // namespace dejaboard::engine
