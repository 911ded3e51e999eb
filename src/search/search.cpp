#include "search/search.hpp"

#include <chrono>
#include <optional>
#include <utility>

namespace dejaboard::engine {

Search::Search(std::vector<Part> parts, const Query& query, const SearchMeans& means, const Stop& stop)
    : parts_(std::move(parts)) {
  const Stop::Clock::time_point started = Stop::Clock::now();
  const Stop in_time = stop.within(query.timeout);
  scanner_ = make_scanner(make_plan(query, parts_), means.kernel);
  Partial whole = means.runner(*scanner_, parts_, in_time);
  tallies_ = std::move(whole.tallies);
  total_ = whole.count.games;
  page_ = std::move(whole.best).take(query.offset);
  milliseconds_ = std::chrono::duration<double, std::milli>(Stop::Clock::now() - started).count();
}

Match Search::explain(const Found& found, const Stop& stop) const {
  stop.check();
  const Segment& segment = *parts_.at(found.part).segment;
  std::optional<Match> match = scanner_->explain(segment, found.slot, stop);
  if (!match) segment.damaged("it changed during the search");
  return std::move(*match);
}

}  // namespace dejaboard::engine
