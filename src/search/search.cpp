#include "search/search.hpp"

#include <chrono>

#include "search/exact_search.hpp"
#include "search/near_search.hpp"

namespace dejaboard {

Search::Search(const Snapshot& snapshot, const Query& query, const Kernel& kernel) : kernel_(kernel) {
  const auto started = std::chrono::steady_clock::now();
  const std::size_t capacity =
      query.limit == 0 ? 0 : query.offset + std::min(query.limit, Query::no_limit - query.offset);
  if (query.near) {
    matcher_ = std::make_unique<NearSearch>(query, snapshot, kernel);
  } else {
    matcher_ = std::make_unique<ExactSearch>(query, Rarity(snapshot), kernel);
  }
  ScanResult result = scan(snapshot, query.filter, capacity, *matcher_);
  for (const SnapshotPart& part : snapshot.parts) part.segment->refuse_if_cut();
  total_ = result.total;
  page_ = std::move(result.best).take(query.offset);
  milliseconds_ =
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - started).count();
}

Hit Search::hit(const Found& found) const {
  std::optional<Hit> hit = matcher_->hit(found.place);
  if (!hit) found.place.part->segment->damaged("it changed during the search");
  return std::move(*hit);
}

}  // namespace dejaboard
