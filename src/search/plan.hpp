#pragma once

#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "query/query.hpp"
#include "search/collectors/partial.hpp"
#include "search/corpus_statistics.hpp"
#include "search/near/model.hpp"
#include "search/rarity.hpp"

namespace dejaboard::engine {

/// What ranks the games that do not match a fuzzy query.
struct FuzzyPlan {
  FuzzyClues clues;
  /// The readings of its drawing, if it has one.
  std::vector<Reading> drawing{};
  /// How many games are searched.
  std::size_t games = 0;
  /// They are all games of accounts. Which of those a player remembers has little to do with their quality.
  bool are_own = false;
  /// For each counted check, how many of those pass it. Without these, a scan only counts them.
  std::optional<std::vector<std::size_t>> counts{};

  /// Every game is taken to miss the slow clues.
  bool skips_slow_clues = false;
  /// Enough games are known to cost no more than this.
  Cost ceiling = ruled_out;

  void serialize(auto& archive) {
    archive(clues, drawing, games, are_own, counts, skips_slow_clues, ceiling);
  }
};

/// What a search reads besides the main lines of the games that are shown. See
/// search/collectors/line_hits.hpp.
struct LinePlan {
  enum class Variations : std::uint8_t { ignored, counted, searched };
  /// Whether the plan is for the scan of those lines, or for that of the games which follows it.
  enum class Stage : std::uint8_t { unscanned, lines, games };

  Variations variations = Variations::ignored;
  /// The main lines of the other copies are read for their notes.
  bool reads_copies = false;
  Stage stage = Stage::unscanned;
  /// For the scan of the games: what the scan of lines has found, by id.
  std::vector<LineHit> hits{};

  bool is_scan_of_lines() const { return stage == Stage::lines; }
  bool has_any() const { return variations != Variations::ignored || reads_copies; }
  void serialize(auto& archive) { archive(variations, reads_copies, stage, hits); }
};

/// A query with all that it needs from the library as a whole. With a plan, any segment can be scanned alone.
struct Plan {
  /// An exact search has alternatives, and one for near misses has readings.
  using Sought = std::variant<std::vector<Alternative>, std::vector<Reading>, FuzzyPlan>;

  Sought sought;
  GameFilter filter;
  Rarity rarity;
  /// For a summary: the test for the accounts' owners, if they are the subject and `filter` has no such test.
  GameFilter owners{};
  /// How many of the best games to keep: those of the page, and all before it.
  std::size_t keep = 0;
  Order order = Order::newest;
  SummaryDepth summary = SummaryDepth::none;
  /// See `Query::boards`.
  std::vector<Board> boards{};
  /// See `Match::is_drawn`.
  bool is_drawn = true;
  LinePlan lines{};
  NotesRead notes{};
  /// These are for `Search`, and not for a scan: see `Query::shown_at`, and what follows the exact matches.
  std::vector<Alternative> shown_at{};
  std::optional<FuzzyPlan> nearest{};
  /// For a fuzzy query: the nearest games are added until there are this many, with those before the page.
  std::size_t fill_to = 0;

  Partial empty_partial() const { return {.best = BestGames(keep, order)}; }

  void serialize(auto& archive) {
    archive(sought, filter, rarity, owners, keep, order, summary, boards, is_drawn, lines, notes, shown_at);
  }
};

/// Throws `InputError` for a query that cannot be answered.
Plan make_plan(const Query& query, const CorpusStatistics& statistics);

}  // namespace dejaboard::engine
