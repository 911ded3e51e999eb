// Searches of variations and notes, against a plain walk of the trees that the games were written from.
#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "notation/fen.hpp"
#include "notation/game_terms.hpp"
#include "query/spec/compile.hpp"
#include "reference/near.hpp"
#include "search/random_language.hpp"
#include "search/search_fixture.hpp"
#include "support/random_tree.hpp"

namespace dejaboard::engine {
namespace {

/// Annotated games. A quarter of them are hidden behind a later copy with other notes, in another collection.
struct Trees {
  struct Entry {
    /// The one that is shown comes first.
    std::vector<RandomTree> copies;

    const reference::ReplayedGame& shown() const { return copies.front().lines.front().replayed; }
  };

  static const Trees& shared() {
    static const Trees trees;
    return trees;
  }

  Trees() {
    Random random(41);
    std::string first, second;
    for (int number = 0; number < 70; ++number) {
      const std::string bare = random_pgn(random, 12 + random.below(40));
      const Game game = game_of(bare);
      const std::string tags = bare.substr(0, bare.rfind("]\n") + 2) + "{Notes}\n";
      std::vector<RandomTree>& copies = games.emplace_back().copies;
      first += copies.emplace_back(random, game, tags).pgn;
      if (number % 4 == 0) second += copies.emplace(copies.begin(), random, game, tags)->pgn;
    }
    temporary.add("lichess/anna", first);
    temporary.add("b", second);
    snapshot = temporary.library.snapshot();
    for (const Entry& entry : games) main_lines.push_back(entry.shown());
  }

  Position pick_position(Random& random) const {
    return random.pick(random.pick(random.pick(random.pick(games).copies).lines).replayed.positions);
  }

  TemporaryLibrary temporary;
  Snapshot snapshot;
  std::vector<Entry> games;
  std::vector<reference::ReplayedGame> main_lines;
};

std::string place_text(const Position& position, std::size_t ply, std::optional<std::size_t> shared_plies) {
  return to_fen(position) + " at " + std::to_string(ply) +
         (shared_plies ? " from " + std::to_string(*shared_plies) : "");
}

/// Where a game is to be shown: in a main line if one matches, or else in its first variation that does.
struct Expected {
  std::string place;
  bool is_played = false;
};

std::optional<Expected> plain_walk(const Trees::Entry& game, const reference::ExactSearch& plain,
                                   bool reads_copies) {
  for (const bool is_played : {true, false}) {
    for (const RandomTree& copy : game.copies) {
      if (is_played && !reads_copies && &copy != game.copies.data()) continue;
      for (const RandomTree::Line& line :
           is_played ? std::span(copy.lines).first(1) : std::span(copy.lines).subspan(1)) {
        const std::optional<reference::Found> match = plain.first_match(line.replayed);
        if (!match) continue;
        return Expected{place_text(line.replayed.positions[match->ply], match->ply,
                                   is_played ? std::nullopt : std::optional(line.shared_plies)),
                        is_played};
      }
    }
  }
  return std::nullopt;
}

/// Returns how many games match only in variations.
std::size_t compare_with_plain_walk(Query query, bool reads_notes) {
  const Trees& trees = Trees::shared();
  const reference::ExactSearch plain(query, {});
  std::map<std::string, std::string> played, all;
  for (const Trees::Entry& game : trees.games) {
    const std::optional<Expected> expected =
        reference::passes_filter(game.shown(), query.filter, {{Site::lichess, "anna"}})
            ? plain_walk(game, plain, reads_notes)
            : std::nullopt;
    if (expected) all[to_string(game.shown().id)] = expected->place;
    if (expected && expected->is_played) played[to_string(game.shown().id)] = expected->place;
  }
  query.counts_variations = true;
  for (const bool variations : {false, true}) {
    query.variations = variations;
    const Search search(trees.snapshot.parts, query);
    std::map<std::string, std::string> found;
    for (const Found& each : search.page()) {
      const Match hit = search.explain(each);
      found[to_string(hit.game.id)] = place_text(
          hit.position, hit.ply, hit.variation ? std::optional(hit.variation->first_ply) : std::nullopt);
    }
    EXPECT_EQ(found, variations ? all : played);
    EXPECT_EQ(search.total(), found.size());
    EXPECT_EQ(search.in_variations(), all.size() - played.size());
  }
  return all.size() - played.size();
}

TEST(Variations, PositionsMovesAndConditionsMatchAsInAPlainWalk) {
  Random random(42);
  int in_variations = 0;
  for (int round = 0; round < 150; ++round) {
    OptionValues options;
    if (round % 3 == 1) options["move"] = {random_move_text(random)};
    if (round % 3 == 2) options["where"] = {random_truth_text(random, 1)};
    if (random.one_in(4)) options["flip"] = {""};
    if (random.one_in(8)) options[random.pick({"final", "mate"})] = {""};
    if (random.one_in(8)) options["then"] = {random.pick({"Ke2", "q@4"})};
    SCOPED_TRACE(testing::PrintToString(options));
    Query query = parse_query("", options);
    query.position.add({Squares{
        pattern_from(Trees::shared().pick_position(random).board(), round % 3 == 0 ? 12 : 2, random)}});
    query.filter = random_filter(random, 25);
    in_variations += compare_with_plain_walk(query, false) > 0;
  }
  EXPECT_GT(in_variations, 30);
}

TEST(Variations, MarksCommentsAndClocksMatchAsInAPlainWalk) {
  Random random(43);
  const std::vector<std::pair<std::string, std::string>> clues{
      {"move", "*!!"},
      {"move", "N*?"},
      {"move", "* *?!"},
      {"comment", "pin"},
      {"comment", "RETI tempo"},
      {"where", "earlier(comment(zugzwang)) and check"},
      {"where", "clock(white) < 3"},
      {"where", "clock(black) = 60 or clock(white) >= 119"},
      {"where", "clock(white) + 110 <= clock(black)"},
      {"where", "before(clock(black), 2) - clock(black) > 105"}};
  int in_variations = 0;
  for (std::size_t round = 0; round < 5 * clues.size(); ++round) {
    const auto& [name, value] = clues[round % clues.size()];
    OptionValues options{{name, {value}}, {"moves", {std::to_string(1 + random.below(20)) + "-"}}};
    if (random.one_in(3)) options["flip"] = {""};
    SCOPED_TRACE(testing::PrintToString(options));
    in_variations += compare_with_plain_walk(parse_query("", options), true) > 0;
  }
  EXPECT_GT(in_variations, 25);
}

TEST(Variations, ANearMissCostsWhatItsGamesClosestLineDoes) {
  const Trees& trees = Trees::shared();
  Random random(44);
  int shown_in_variations = 0;
  for (int round = 0; round < 12; ++round) {
    Query query =
        parse_query("", {{"near", {""}}, {"variations", {""}}, {"limit", {random.pick({"1", "5"})}}});
    Pattern pattern = pattern_from(trees.pick_position(random).board(), 10, random);
    pattern[Square(random.below(64))] = PieceSet(random.pick(all_pieces));
    query.position.add({Squares{pattern}});
    if (round % 2 == 0) query.position.add({Check()});
    if (round % 3 == 0) query.filter = parse_query("", {{"player", {"ann"}}}).filter;
    const reference::NearSearch plain(query, trees.main_lines);
    std::vector<Cost> costs;
    for (const Trees::Entry& game : trees.games) {
      if (!reference::passes_filter(game.shown(), query.filter, {})) continue;
      Cost least = ruled_out;
      for (const RandomTree& copy : game.copies) {
        for (const RandomTree::Line& line : copy.lines)
          least = std::min(least, plain.cost_of(line.replayed).value_or(ruled_out));
      }
      if (least != ruled_out) costs.push_back(least);
    }
    std::sort(costs.begin(), costs.end());

    const Search search(trees.snapshot.parts, query);
    ASSERT_EQ(search.total(), costs.size());
    ASSERT_EQ(search.page().size(), std::min(costs.size(), *query.limit));
    for (std::size_t rank = 0; rank < search.page().size(); ++rank) {
      const Match hit = search.explain(search.page()[rank]);
      EXPECT_EQ(search.page()[rank].cost, costs[rank]) << "in round " << round;
      EXPECT_EQ(hit.score, score_of(costs[rank]));
      shown_in_variations += hit.variation.has_value();
    }
  }
  EXPECT_GT(shown_in_variations, 5);
}

}  // namespace
}  // namespace dejaboard::engine
