#include "search/search.hpp"

#include <chrono>
#include <optional>
#include <utility>

namespace dejaboard::engine {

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
  scanner_ = make_scanner(std::move(plan), execution.kernel, stop);
  Partial whole = execution.runner(*scanner_, parts_, stop);
  tallies_ = std::move(whole.tallies);
  total_ = whole.count.games;
  page_ = std::move(whole.best).take(offset, stop);
  milliseconds_ = std::chrono::duration<double, std::milli>(Stop::Clock::now() - started_).count();
}

Match Search::explain(const Segment& segment, Slot slot, const Stop& stop) const {
  stop.check();
  std::optional<Match> match = scanner_->explain(segment, slot, stop);
  if (!match) segment.damaged("it changed during the search");
  return std::move(*match);
}

}  // namespace dejaboard::engine
