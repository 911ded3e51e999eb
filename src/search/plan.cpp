#include "search/plan.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "dejaboard/error.hpp"

namespace dejaboard::engine {
namespace {

std::vector<Reading> checked_readings(const Query& query, const CorpusStatistics& statistics) {
  if (query.shift) throw InputError({Field{"near"}, " cannot be combined with ", Field{"shift"}});
  if (!query.has_clues())
    throw InputError({Field{"near"}, " needs a move, or a pattern that names at least one square"});
  return readings_of(query, statistics);
}

void name_the_owners(PlayedBy& test, const CorpusStatistics& statistics) {
  for (const std::string_view collection : statistics.collections) {
    if (const std::optional<Account> account = Account::of_collection(collection))
      test.accounts.push_back(*account);
  }
  if (!test.accounts.empty() || statistics.collections.empty()) return;
  throw InputError(
      "win, loss, color, side and opponent need to know whose side to take: name a player, or search a "
      "chess.com or Lichess account")
      .in("player");
}

}  // namespace

Plan make_plan(const Query& query, const CorpusStatistics& statistics) {
  constexpr std::size_t all = std::numeric_limits<std::size_t>::max();
  Plan plan{
      query.near ? Plan::Sought(checked_readings(query, statistics)) : Plan::Sought(alternatives_of(query)),
      query.filter, statistics.rarity};
  plan.order = query.order;
  plan.summary = query.summary;
  plan.is_drawn = query.has_colours() || extent_of(query.position).squares.any();
  if (query.limit != 0) plan.keep = query.offset + std::min(query.limit.value_or(all), all - query.offset);
  for (GameTest& test : plan.filter) {
    if (auto* played_by = std::get_if<PlayedBy>(&test); played_by != nullptr && played_by->player.empty())
      name_the_owners(*played_by, statistics);
  }
  return plan;
}

}  // namespace dejaboard::engine
