#include "search/exact/exact_scanner.hpp"
#include "search/exact/prefilter.hpp"

#include <algorithm>
#include <utility>

namespace dejaboard::engine {

ExactScanner::ExactScanner(Plan exact_plan, const Kernel& kernel, const Stop& stop)
    : Scanner(std::move(exact_plan), kernel) {
  MatcherCompiler compiler(plan().rarity);
  for (const Alternative& alternative : alternatives()) {
    stop.check();
    matchers_.push_back(compiler.compile(alternative.condition));
  }
  index_passes_ = compiler.index_passes();
}

std::size_t ExactScanner::next_with_candidates(const BlockRun& run, std::size_t number, Block& block) const {
  const auto has_any = [&](const MatcherPtr& matcher) {
    return matcher->candidates(*run.part.segment, number, run.part.visible(number)) != 0;
  };
  for (; number < run.end && std::none_of(matchers_.begin(), matchers_.end(), has_any); ++number)
    block.count_pass(index_passes_);
  return number;
}

LaneMask ExactScanner::matches(const BlockRun& run, Block& block, Aggregator* aggregator) const {
  const Block::Spare trace(block);
  LaneMask lanes = run.part.visible(block.number());
  // Testing headers is slower than asking the index, so a game is filtered only once it is a candidate.
  LaneMask unfiltered = lanes;
  LaneMask matched = 0;
  const auto find = [&](std::size_t i, LaneMask candidates) {
    if (aggregator == nullptr) candidates &= ~matched;
    if (candidates == 0) return;
    block.count_pass();
    const LaneMask found = matchers_[i]->find(block, candidates, *trace);
    if (found != 0 && aggregator != nullptr) aggregator->note(block, alternatives()[i], found, *trace);
    matched |= found;
  };
  Prefilter prefilter;
  const auto flush_prefilter = [&] {
    const bool is_prefiltered = prefilter.is_worthwhile();
    if (is_prefiltered) prefilter.run(block);
    for (const Prefilter::Entry& entry : prefilter.take()) {
      // If the prefilter has tested every square, its survivors match and `find` has nothing left to do.
      if (is_prefiltered && aggregator == nullptr && entry.squares->is_whole_condition)
        matched |= entry.candidates;
      find(entry.alternative, entry.candidates);
    }
  };
  for (std::size_t i = 0; i < matchers_.size(); ++i) {
    const MatcherPtr& matcher = matchers_[i];
    LaneMask candidates = matcher->candidates(block.segment(), block.number(),
                                              aggregator != nullptr ? lanes : lanes & ~matched);
    if (const LaneMask fresh = candidates & unfiltered; fresh != 0) {
      lanes &= ~fresh | run.filter.apply(block.number(), fresh);
      unfiltered &= ~fresh;
      candidates &= lanes;
    }
    if (candidates != 0 && aggregator == nullptr)
      matched |= matcher->certain(block.segment(), block.number(), candidates);
    if (candidates == 0) continue;
    const Matcher::SelectiveSquares* const squares = matcher->selective_squares();
    if (squares == nullptr) {
      // An aggregator must get the alternatives in order, so the waiting ones go first.
      flush_prefilter();
      find(i, candidates);
      continue;
    }
    prefilter.add({i, squares, candidates});
    if (prefilter.is_full()) flush_prefilter();
  }
  flush_prefilter();
  if (aggregator != nullptr) aggregator->count_noted(block);
  return matched;
}

void ExactScanner::scan_run(const BlockRun& run, Partial& partial, const Stop& stop) const {
  Block block(kernel(), run.filter, stop);
  std::optional<Aggregator> aggregator;
  if (plan().summary != SummaryDepth::none)
    aggregator.emplace(block.segment(), plan().summary, plan().owners, partial.tallies);
  for (std::size_t number = next_with_candidates(run, run.first, block), next = 0; number < run.end;
       number = next) {
    block.count_pass(index_passes_ + run.filter.passes());
    next = next_with_candidates(run, number + 1, block);
    block.move_to(number, next < run.end ? std::optional(next) : std::nullopt);
    partial.collect(block.segment(), run.part_number, number,
                    matches(run, block, aggregator ? &*aggregator : nullptr));
  }
  if (aggregator) aggregator->finish();
}

std::optional<Match> ExactScanner::explain(const Segment& segment, Slot slot, const Stop& stop) const {
  const SegmentFilter filter(plan().filter, segment);
  Block block(kernel(), filter, stop);
  block.move_to(slot / block_lanes);
  const std::size_t lane = slot % block_lanes;
  const Block::Spare trace(block);
  // The earliest moment, and the first alternative that holds at it.
  std::optional<std::pair<std::size_t, std::size_t>> earliest;
  for (std::size_t i = 0; i < matchers_.size(); ++i) {
    block.count_pass();
    const LaneMask candidate = matchers_[i]->candidates(segment, block.number(), lane_bit(lane));
    if (candidate == 0 || matchers_[i]->find(block, candidate, *trace) == 0) continue;
    std::size_t moment = 0;
    while (((*trace)[moment] & candidate) == 0) ++moment;
    if (!earliest || moment < earliest->first) earliest.emplace(moment, i);
  }
  if (!earliest) return std::nullopt;
  Match match = Match::at(segment, slot, block.ply_at(lane, earliest->first));
  match.transform = alternatives()[earliest->second].transform;
  match.is_drawn = plan().is_drawn;
  match.marked = matchers_[earliest->second]->marked({block, lane, earliest->first, match.position.board()});
  return match;
}

}  // namespace dejaboard::engine
