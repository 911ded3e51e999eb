#include "search/plan.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <string_view>
#include <utility>
#include <variant>

#include "dejaboard/error.hpp"

namespace dejaboard::engine {
namespace {

std::vector<Reading> checked_readings(const Query& query, const CorpusStatistics& statistics) {
  if (query.shift) throw InputError({Field{"near"}, " cannot be combined with ", Field{"shift"}});
  if (!query.has_clues())
    throw InputError({Field{"near"}, " needs a move, or a pattern that names at least one square"});
  return readings_of(query, statistics);
}

void name_the_players(GameTest& test, const CorpusStatistics& statistics) {
  const auto look_up = [&](NameQuery& name) {
    if (name.kind == NameQuery::Kind::player && !name.empty()) name.spellings = statistics.spellings(name);
  };
  if (auto* has = std::get_if<NameHas>(&test)) look_up(has->name);
  if (auto* played_by = std::get_if<PlayedBy>(&test)) {
    look_up(played_by->player);
    look_up(played_by->opponent);
  }
}

void name_the_owners(PlayedBy& test, const CorpusStatistics& statistics) {
  for (const std::string_view collection : statistics.collections) {
    if (const std::optional<Account> account = Account::of_collection(collection))
      test.accounts.push_back(*account);
  }
  if (!test.accounts.empty() || statistics.collections.empty()) return;
  const char* given = test.outcome            ? "result"
                      : test.color            ? "color"
                      : test.opponent_elo     ? "opponent_elo"
                      : test.opponent.empty() ? "side"
                                              : "opponent";
  throw InputError(
      "it is not clear whose side to take; name a player, or search a chess.com or Lichess account")
      .under(given);
}

bool has_only_accounts(const CorpusStatistics& statistics) {
  return std::all_of(statistics.collections.begin(), statistics.collections.end(),
                     [](std::string_view name) { return Account::of_collection(name).has_value(); });
}

void name_everyone(GameFilter& filter, const CorpusStatistics& statistics) {
  for (GameTest& test : filter) {
    name_the_players(test, statistics);
    if (auto* played_by = std::get_if<PlayedBy>(&test); played_by != nullptr && played_by->player.empty())
      name_the_owners(*played_by, statistics);
    if (auto* fails = std::get_if<Fails>(&test)) name_everyone(fails->filter, statistics);
  }
}

FuzzyPlan fuzzy_plan(const Query& query, const CorpusStatistics& statistics) {
  FuzzyPlan plan{*query.fuzzy, {}, statistics.games, has_only_accounts(statistics)};
  for (GameCheck& check : plan.clues.checks) name_everyone(check.filter, statistics);
  if (query.drawing) plan.drawing = readings_of(*query.drawing, statistics);
  // Another clue is wrong if the drawing is right, so no reading may count as an exact match.
  for (Reading& reading : plan.drawing) reading.transform_cost += cost_step;
  return plan;
}

/// Someone who searches only accounts is their owner, even if no filter speaks of them.
GameFilter owners_as_subject(const GameFilter& filter, const CorpusStatistics& statistics) {
  const auto has_player = [](const GameTest& test) { return std::holds_alternative<PlayedBy>(test); };

  if (std::any_of(filter.begin(), filter.end(), has_player) || !has_only_accounts(statistics)) return {};
  PlayedBy owners;
  name_the_owners(owners, statistics);
  return {std::move(owners)};
}

LinePlan::Variations variations_for(const Query& query, const CorpusStatistics& statistics) {
  using enum LinePlan::Variations;
  if (!statistics.has_variations) return ignored;
  return query.variations ? searched : query.counts_variations && !query.near ? counted : ignored;
}

}  // namespace

Plan make_plan(const Query& query, const CorpusStatistics& statistics) {
  constexpr std::size_t all = std::numeric_limits<std::size_t>::max();
  Plan plan{
      query.near ? Plan::Sought(checked_readings(query, statistics)) : Plan::Sought(alternatives_of(query)),
      query.filter, statistics.rarity};
  plan.order = query.order;
  plan.summary = query.summary;
  plan.boards = query.boards;
  plan.notes = query.notes_read();
  // That one copy lacks a note does not show that the game lacks it.
  plan.lines = {variations_for(query, statistics), plan.notes.any() && !plan.notes.is_negated};
  if (query.summary != SummaryDepth::none) plan.owners = owners_as_subject(query.filter, statistics);
  // A move that either side may have made was not drawn in any colour.
  plan.is_drawn = query.has_drawing() && (!query.fuzzy || query.doer.color);
  if (query.limit != 0) plan.keep = query.offset + std::min(query.limit.value_or(all), all - query.offset);
  name_everyone(plan.filter, statistics);
  plan.shown_at = query.shown_at;
  if (query.fuzzy && query.limit != 0) {
    constexpr std::size_t usual_page = 20;
    plan.nearest = fuzzy_plan(query, statistics);
    plan.fill_to = query.limit ? plan.keep : std::min(query.offset, all - usual_page) + usual_page;
  }
  return plan;
}

}  // namespace dejaboard::engine
