#include "search/exact/exact_scanner.hpp"
#include "search/exact/prefilter.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <utility>

namespace dejaboard::engine {
namespace {

std::size_t count_only_in_variations(const BlockRun& run, std::size_t block, LaneMask matched) {
  const LaneMask lanes = lanes_that(run.line_hits->all.in_block(block) & ~matched, [&](std::size_t lane) {
    return run.line_hits->by_slot.at(slot_of(block, lane))->best.number != 0;
  });
  return lanes == 0 ? 0 : static_cast<std::size_t>(std::popcount(run.filter.apply(block, lanes)));
}

}  // namespace

ExactScanner::ExactScanner(Plan exact_plan, const Kernel& kernel, const Stop& stop)
    : Scanner(std::move(exact_plan), kernel) {
  MatcherCompiler compiler(plan().rarity);
  for (const Alternative& alternative : alternatives()) {
    stop.check();
    matchers_.push_back(compiler.compile(alternative));
  }
  index_passes_ = compiler.index_passes();
  std::copy_if(
      plan().filter.begin(), plan().filter.end(), std::back_inserter(seating_),
      [&](const GameTest& test) { return compiler.needs_seats() && std::holds_alternative<PlayedBy>(test); });
}

ExactScanner::Verdicts ExactScanner::consult_indexes(const BlockRun& stretch, Block& block,
                                                     bool for_summary) const {
  const std::size_t blocks = stretch.end - stretch.first;
  Verdicts verdicts;
  auto& [matched, to_read, undecided] = verdicts;
  StretchMasks unmatched{};
  for (std::size_t i = 0; i < blocks; ++i) unmatched[i] = stretch.part.visible(stretch.first + i);
  for (std::size_t alternative = 0; alternative < matchers_.size(); ++alternative) {
    block.count_pass(index_passes_);
    StretchMasks candidates = unmatched, proven{};
    matchers_[alternative]->consult_index({stretch.filter, kernel(), stretch.first,
                                           std::span(candidates).first(blocks),
                                           std::span(proven).first(for_summary ? 0 : blocks)});
    LaneMask any = 0;
    for (std::size_t i = 0; i < blocks; ++i) {
      matched[i] |= proven[i];
      unmatched[i] &= ~proven[i];
      candidates[i] &= ~proven[i];
      to_read[i] |= candidates[i];
      any |= candidates[i];
    }
    if (any != 0) undecided.push_back({alternative, candidates});
  }
  // Testing headers is slower than asking the indexes, so only the games that they leave are filtered.
  for (std::size_t i = 0; i < blocks; ++i) {
    if ((matched[i] | to_read[i]) == 0) continue;
    if (stretch.filter.passes() != 0) block.count_pass(stretch.filter.passes());
    const LaneMask passing = stretch.filter.apply(stretch.first + i, matched[i] | to_read[i]);
    matched[i] &= passing;
    to_read[i] &= passing & ~matched[i];
  }
  return verdicts;
}

LaneMask ExactScanner::matches(const std::vector<Undecided>& undecided, Block& block, LaneMask lanes,
                               Aggregator* aggregator) const {
  const Block::Spare trace(block);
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
  for (const auto& [i, in_stretch] : undecided) {
    const LaneMask candidates = in_stretch[block.number() % format::stretch_blocks] &
                                (aggregator != nullptr ? lanes : lanes & ~matched);
    if (candidates == 0) continue;
    const Matcher::SelectiveSquares* const squares = matchers_[i]->selective_squares();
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

void ExactScanner::scan_stretch(const BlockRun& stretch, Block& block, Aggregator* aggregator,
                                Partial& partial) const {
  const std::size_t blocks = stretch.end - stretch.first;
  Verdicts verdicts = consult_indexes(stretch, block, aggregator != nullptr);
  // A summary adds what it knows of a game's lines when it comes to that block.
  for (std::size_t i = 0; aggregator != nullptr && stretch.line_hits != nullptr && i < blocks; ++i)
    verdicts.to_read[i] |= stretch.wanted_for_lines(stretch.first + i);
  const auto next_to_read = [&](std::size_t i) {
    while (i < blocks && verdicts.to_read[i] == 0) ++i;
    return i;
  };
  for (std::size_t i = next_to_read(0), next = 0; i < blocks; i = next) {
    next = next_to_read(i + 1);
    block.move_to(stretch.first + i, next < blocks ? std::optional(stretch.first + next) : std::nullopt);
    block.count_pass(index_passes_);
    verdicts.matched[i] |= matches(verdicts.undecided, block, verdicts.to_read[i], aggregator);
  }
  for (std::size_t i = 0; i < blocks; ++i) {
    const std::size_t number = stretch.first + i;
    const LaneMask matched = verdicts.matched[i];
    if (stretch.owner != nullptr) {
      if (aggregator == nullptr) stretch.add_lines(partial, number, matched, 0);
      continue;
    }
    partial.collect(block.segment(), stretch.part_number, number, matched | stretch.wanted_for_lines(number));
    if (stretch.line_hits != nullptr)
      partial.count.in_variations += count_only_in_variations(stretch, number, matched);
  }
}

void ExactScanner::scan_run(const BlockRun& run, Partial& partial, const Stop& stop) const {
  Block block(kernel(), run.filter, stop);
  std::optional<Aggregator> aggregator;
  // Variations that are only counted have no part in the summary.
  const bool is_summed =
      !block.segment().is_of_lines() || plan().lines.variations == LinePlan::Variations::searched;
  if (plan().summary != SummaryDepth::none && is_summed) aggregator.emplace(plan(), run, partial);
  for (std::size_t first = run.first; first < run.end; first += format::stretch_blocks)
    scan_stretch(run.stretch_at(first), block, aggregator ? &*aggregator : nullptr, partial);
  if (aggregator) aggregator->finish();
}

std::optional<Match> ExactScanner::explain(const Segment& segment, Slot slot, const Stop& stop) const {
  const SegmentFilter filter(seating_, segment);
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
