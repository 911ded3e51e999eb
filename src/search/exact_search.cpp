#include "search/exact_search.hpp"

#include <algorithm>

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

std::size_t ExactSearch::next_with_candidates(const BlockRun& run, std::size_t block) const {
  const auto has_any = [&](const TargetMatcher& matcher) {
    return matcher.candidates(*run.part.segment, block, run.part.visible(block)) != 0;
  };
  while (block < run.end && std::none_of(matchers_.begin(), matchers_.end(), has_any)) ++block;
  return block;
}

LaneMask ExactSearch::matches(const BlockRun& run, const BlockView& view) const {
  const std::size_t block = view.block;
  LaneMask lanes = run.part.visible(block);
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
    if (candidates != 0)
      matched |= matcher.index_is_exact() ? candidates
                                          : matcher.match(view, candidates, scratch.facts, scratch.trace);
  }
  return matched;
}

void ExactSearch::scan(const BlockRun& run, ScanResult& result) const {
  for (std::size_t block = next_with_candidates(run, run.first), next = 0; block < run.end; block = next) {
    next = next_with_candidates(run, block + 1);
    const LaneMask matched = matches(
        run, {kernel_, *run.part.segment, block, next < run.end ? std::optional(next) : std::nullopt});
    result.total += static_cast<std::size_t>(std::popcount(matched));
    if (result.best.capacity() == 0) continue;
    const auto times = (*run.part.segment)[format::times];
    const std::uint64_t oldest_kept = result.best.is_full() ? result.best.worst().time : 0;
    for_each_lane(matched, [&](std::size_t lane) {
      const Slot slot = slot_of(block, lane);
      if (times[slot] >= oldest_kept) result.best.offer(Found::at(run.part, slot));
    });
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
