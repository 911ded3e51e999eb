#include "search/target_matcher.hpp"

#include <utility>

namespace dejaboard {
namespace {

LaneMask keep_turn(std::optional<Color> turn, const BlockView& view, LaneMask lanes, BlockFacts& facts,
                   Trace& trace) {
  if (!turn || lanes == 0) return lanes;
  const Trace& white = facts.white_to_move(view);
  const LaneMask invert = turn == Color::white ? 0 : ~LaneMask{0};
  return narrow(trace, [&](std::size_t moment) { return lanes & (white[moment] ^ invert); });
}

/// Turns a trace into the moments that have one of its moments after them.
void to_moments_before(Trace& trace) {
  LaneMask later = 0;
  for (std::size_t moment = trace.size(); moment-- > 0;) later |= std::exchange(trace[moment], later);
}

LaneMask at(const Trace& trace, std::size_t moment) { return moment < trace.size() ? trace[moment] : 0; }

}  // namespace

TargetMatcher::TargetMatcher(const Target& target, const Rarity& rarity)
    : target_(target),
      tracer_(target.sketch, rarity),
      index_is_exact_(tracer_.index_is_exact() && !target.sketch.turn && target == Target{target.sketch}) {
  for (const Sketch& later : target.then) later_tracers_.emplace_back(later, rarity);
}

LaneMask TargetMatcher::candidates(const Segment& segment, std::size_t block, LaneMask lanes) const {
  lanes = tracer_.candidates(segment, block, lanes);
  for (const SketchTracer& later : later_tracers_) lanes = later.candidates(segment, block, lanes);
  if (target_.mate) {
    for_each_lane(lanes, [&](std::size_t lane) {
      if ((segment[format::flags][slot_of(block, lane)] & format::mate_flag) == 0) lanes &= ~lane_bit(lane);
    });
  }
  return lanes;
}

/// Works from the last sketch back: each must hold at a moment before one that suits the next.
LaneMask TargetMatcher::keep_followed(const BlockView& view, LaneMask lanes, BlockFacts& facts,
                                      Trace& trace) const {
  thread_local Trace later;
  thread_local Trace before;
  for (std::size_t i = later_tracers_.size(); i-- > 0;) {
    lanes = keep_turn(target_.then[i].turn, view, later_tracers_[i].trace(view, lanes, later), facts, later);
    if (lanes != 0 && i + 1 < later_tracers_.size()) {
      lanes = narrow(later, [&](std::size_t moment) { return lanes & at(before, moment); });
    }
    if (lanes == 0) return 0;
    std::swap(before, later);
    to_moments_before(before);
  }
  return narrow(trace, [&](std::size_t moment) { return lanes & at(before, moment); });
}

LaneMask TargetMatcher::match(const BlockView& view, LaneMask lanes, BlockFacts& facts, Trace& trace) const {
  const auto keep = [&](const Trace& wanted) {
    lanes = narrow(trace, [&](std::size_t moment) { return lanes & wanted[moment]; });
  };
  lanes = keep_turn(target_.sketch.turn, view, tracer_.trace(view, lanes, trace), facts, trace);
  // A mate ends the game, and `candidates` has kept only games that end in one.
  if (lanes != 0 && (target_.final || target_.mate)) {
    thread_local Trace last;
    last = facts.positions(view);
    to_moments_before(last);
    for (LaneMask& has_later : last) has_later = ~has_later;
    keep(last);
  }
  if (lanes != 0 && target_.moves) keep(facts.within_moves(view, *target_.moves));
  if (lanes != 0 && !later_tracers_.empty()) lanes = keep_followed(view, lanes, facts, trace);
  if (lanes != 0 && target_.material) keep(facts.with_material(view, *target_.material, lanes));
  return lanes;
}

}  // namespace dejaboard
