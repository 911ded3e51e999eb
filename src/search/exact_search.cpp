#include "search/exact_search.hpp"

namespace dejaboard {
namespace {

struct Scratch {
  BlockFacts facts;
  Trace trace;
};

Scratch& fresh_scratch() {
  thread_local Scratch scratch;
  scratch.facts.reset();
  return scratch;
}

/// The squares that a sketch names, and those on which its zones found their pieces.
Bitboard answering_squares(const Sketch& sketch, const Board& board) {
  Bitboard squares = sketch.pattern.constrained();
  for (const Zone& zone : sketch.zones) {
    for (const Square square : zone.squares) {
      if (zone.pieces.contains(board[square])) squares |= Bitboard(square);
    }
  }
  return squares;
}

}  // namespace

ExactSearch::ExactSearch(const Query& query, const Rarity& rarity, const Kernel& kernel)
    : kernel_(kernel), alternatives_(alternatives_of(query)) {
  matchers_.reserve(alternatives_.size());
  for (const Alternative& alternative : alternatives_) matchers_.emplace_back(alternative.target, rarity);
}

LaneMask ExactSearch::matches(const BlockRun& run, std::size_t block, LaneMask lanes) const {
  const BlockView view{kernel_, *run.part.segment, block};
  Scratch& scratch = fresh_scratch();
  LaneMask unfiltered = lanes;
  LaneMask matched = 0;
  for (const TargetMatcher& matcher : matchers_) {
    LaneMask candidates = matcher.candidates(view.segment, block, lanes & ~matched);
    if (const LaneMask fresh = candidates & unfiltered; fresh != 0) {
      lanes &= ~fresh | run.filter.apply(block, fresh);
      unfiltered &= ~fresh;
      candidates &= lanes;
    }
    if (candidates != 0) matched |= matcher.match(view, candidates, scratch.facts, scratch.trace);
  }
  return matched;
}

void ExactSearch::scan(const BlockRun& run, ScanResult& result) const {
  for (std::size_t block = run.first; block < run.end; ++block) {
    const LaneMask matched = matches(run, block, run.part.visible(block));
    result.total += static_cast<std::size_t>(std::popcount(matched));
    if (result.best.capacity() == 0) continue;
    for_each_lane(matched,
                  [&](std::size_t lane) { result.best.offer(Found::at(run.part, slot_of(block, lane))); });
  }
}

std::optional<Hit> ExactSearch::hit(GamePlace place) const {
  const BlockView view{kernel_, *place.part->segment, place.slot / block_lanes};
  const std::size_t lane = place.slot % block_lanes;
  Scratch& scratch = fresh_scratch();
  const Alternative* earliest = nullptr;
  std::size_t earliest_moment = view.rows().size() + 1;
  for (std::size_t i = 0; i < matchers_.size(); ++i) {
    const LaneMask candidate = matchers_[i].candidates(view.segment, view.block, lane_bit(lane));
    if (candidate == 0 || matchers_[i].match(view, candidate, scratch.facts, scratch.trace) == 0) continue;
    std::size_t moment = 0;
    while ((scratch.trace[moment] & candidate) == 0) ++moment;
    if (moment < earliest_moment) {
      earliest = &alternatives_[i];
      earliest_moment = moment;
    }
  }
  if (earliest == nullptr) return std::nullopt;
  Hit hit = Hit::at(place, view.ply_at(lane, earliest_moment));
  hit.transform = earliest->transform;
  hit.marked = answering_squares(earliest->target.sketch, hit.position.board());
  return hit;
}

}  // namespace dejaboard
