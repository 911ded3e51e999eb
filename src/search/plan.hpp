#pragma once

#include <span>
#include <variant>
#include <vector>

#include "query/query.hpp"
#include "search/collectors/partial.hpp"
#include "search/corpus_statistics.hpp"
#include "search/near/model.hpp"
#include "search/rarity.hpp"

namespace dejaboard::engine {

/// A query with all that it needs from the library as a whole. With a plan, any segment can be scanned alone.
struct Plan {
  /// An exact search has alternatives, and one for near misses has readings.
  using Sought = std::variant<std::vector<Alternative>, std::vector<Reading>>;

  Sought sought;
  GameFilter filter;
  Rarity rarity;
  /// For a summary: the test for the accounts' owners, if they are the subject and `filter` has no such test.
  GameFilter owners{};
  /// How many of the best games to keep: those of the page, and all before it.
  std::size_t keep = 0;
  Order order = Order::newest;
  SummaryDepth summary = SummaryDepth::none;
  /// See `Match::is_drawn`.
  bool is_drawn = true;

  Partial empty_partial() const { return {.best = BestGames(keep, order)}; }

  void serialize(auto& archive) { archive(sought, filter, rarity, owners, keep, order, summary, is_drawn); }
};

/// Throws `InputError` for a query that cannot be answered.
Plan make_plan(const Query& query, const CorpusStatistics& statistics);

}  // namespace dejaboard::engine
