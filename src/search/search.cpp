#include "search/search.hpp"

#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>

#include "search/fuzzy/fuzzy_scanner.hpp"
#include "segment/lines.hpp"

namespace dejaboard::engine {
namespace {

/// Finds a line of another copy of a game, or of the shown one.
Lane lane_among(std::span<const Part> parts, const Segment& shown, Slot slot, const FoundLine& line) {
  if (shown.digest(slot) == line.digest) return lane_of(shown, {slot, line.number});
  for (const Part& part : parts) {
    for (const Slot other : part.segment->slots_with(shown.id(slot))) {
      if (part.segment->digest(other) == line.digest) return lane_of(*part.segment, {other, line.number});
    }
  }
  shown.damaged("it changed during the search");
}

std::string comment_at(Lane lane, std::size_t ply) {
  std::string comment;
  for_each_note(*lane.segment, lane.slot, [&](std::size_t at, const NotesReader::Entry& entry) {
    if (at == ply && entry.kind == NotesReader::Kind::comment)
      comment.append(comment.empty() ? "" : " ").append(entry.bytes);
  });
  return comment;
}

}  // namespace

Plan with_line_hits(Plan plan, std::span<const Part> parts, const ExecutionOptions& execution,
                    const Stop& stop) {
  if (!plan.lines.has_any() || plan.lines.stage == LinePlan::Stage::games) return plan;
  plan.lines.stage = LinePlan::Stage::lines;
  plan.lines.hits = execution.runner(*make_scanner(plan, execution.kernel, stop), parts, stop).lines.take();
  plan.lines.stage = LinePlan::Stage::games;
  return plan;
}

Search::Search(std::vector<Part> parts, const Query& query, const ExecutionOptions& execution,
               const Stop& stop)
    : parts_(std::move(parts)) {
  const Stop bounded = stop.within(query.timeout);
  run(make_plan(query, CorpusStatistics::of(parts_, bounded)), query.offset, execution, bounded);
}

Search::Search(std::vector<Part> parts, Plan plan, std::size_t offset, const ExecutionOptions& execution,
               const Stop& stop)
    : parts_(std::move(parts)) {
  run(std::move(plan), offset, execution, stop);
}

void Search::run(Plan plan, std::size_t offset, const ExecutionOptions& execution, const Stop& stop) {
  std::optional<FuzzyPlan> nearest = std::exchange(plan.nearest, std::nullopt);
  is_fuzzy_ = nearest.has_value();
  if (!plan.shown_at.empty() && plan.keep > 0) {
    moment_scanner_ = make_scanner(
        {.sought = std::move(plan.shown_at), .filter = plan.filter, .rarity = plan.rarity, .is_drawn = false},
        execution.kernel, stop);
  }
  scanner_ = make_scanner(with_line_hits(std::move(plan), parts_, execution, stop), execution.kernel, stop);
  Partial whole = execution.runner(*scanner_, parts_, stop);
  tallies_ = std::move(whole.tallies);
  total_ = whole.count.games;
  in_variations_ = whole.count.in_variations;
  page_ = std::move(whole.best).take(0, stop);
  if (const Plan& exact = scanner_->plan(); nearest && total_ < exact.fill_to) {
    add_nearest({.sought = std::move(*nearest), .filter = {}, .rarity = exact.rarity, .keep = exact.fill_to},
                execution, stop);
  }
  page_.erase(page_.begin(), page_.begin() + static_cast<std::ptrdiff_t>(std::min(offset, page_.size())));
  milliseconds_ = std::chrono::duration<double, std::milli>(Stop::Clock::now() - started_).count();
}

void Search::add_nearest(Plan plan, const ExecutionOptions& execution, const Stop& stop) {
  const std::size_t wanted = plan.keep;
  const FuzzyScanner counter(std::move(plan), execution.kernel, stop);
  nearest_scanner_ =
      counter.ranking([&](const Scanner& scanner) { return execution.runner(scanner, parts_, stop); }, stop);
  LinePlan lines{scanner_->plan().lines.variations, scanner_->plan().lines.reads_copies};
  if (lines.variations == LinePlan::Variations::counted) lines.variations = LinePlan::Variations::ignored;
  if (lines.has_any()) {
    Plan ranking = nearest_scanner_->plan();
    ranking.lines = std::move(lines);
    nearest_scanner_ =
        make_scanner(with_line_hits(std::move(ranking), parts_, execution, stop), execution.kernel, stop);
  }
  std::set<GameId> exact;
  for (const Found& found : page_) exact.insert(found.id);
  for (const Found& found : execution.runner(*nearest_scanner_, parts_, stop).best.take(0, stop)) {
    if (page_.size() == wanted || exact.contains(found.id)) continue;
    page_.push_back(found);
    nearest_.insert(found.id);
  }
}

const FoundLine* Search::line_of(GameId game) const {
  const LinePlan& lines = (nearest_.contains(game) ? nearest_scanner_ : scanner_)->plan().lines;
  const LineHit* const hit = line_hit_of(lines.hits, game);
  if (hit == nullptr || hit->best.cost == ruled_out) return nullptr;
  return hit->best.number == 0 || lines.variations == LinePlan::Variations::searched ? &hit->best : nullptr;
}

Match Search::explain(std::span<const Part> parts, std::size_t part, Slot slot, const Stop& stop) const {
  stop.check();
  const Segment& segment = *parts[part].segment;
  const GameId id = segment.id(slot);
  const bool is_exact = !nearest_.contains(id);
  const Scanner& finder = is_exact ? *scanner_ : *nearest_scanner_;
  const Scanner& shower = is_exact && moment_scanner_ ? *moment_scanner_ : finder;
  Lane lane{&segment, slot};
  const FoundLine* line = line_of(id);
  if (line != nullptr) {
    const Lane other = lane_among(parts, segment, slot, *line);
    const std::optional<Match> played = finder.explain(segment, slot, stop);
    const auto is_closer = [&](const std::optional<Match>& in_line) {
      return in_line && in_line->score > played->score;
    };
    // The main line is shown unless it is no hit, or a further miss.
    if (!played ||
        (played->score.value_or(1) < 1 && is_closer(finder.explain(*other.segment, other.slot, stop)))) {
      lane = other;
    } else {
      line = nullptr;
    }
  }
  std::optional<Match> match = shower.explain(*lane.segment, lane.slot, stop);
  if (!match) segment.damaged("it changed during the search");
  if (is_fuzzy_ && is_exact) match->score = 1;
  if (scanner_->plan().notes.comments) match->comment = comment_at(lane, match->ply);
  if (line != nullptr && line->digest != segment.digest(slot)) {
    match->other_copy = line->digest;
    match->game = segment.game(slot);
  }
  return std::move(*match);
}

}  // namespace dejaboard::engine
