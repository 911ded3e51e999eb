#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "query/moments/moment_english.hpp"
#include "query/spec/compile.hpp"
#include "reference/memorability.hpp"
#include "reference/moments.hpp"
#include "search/fuzzy/clue_costs.hpp"
#include "search/search_fixture.hpp"
#include "search/wire.hpp"

namespace dejaboard::engine {
namespace {

std::string random_moment(Random& random, bool has_subject) {
  const std::vector<std::string> items{"promotion",
                                       "en-passant",
                                       "double-check",
                                       "move Nf3",
                                       "move *xe5",
                                       "move Q*+",
                                       "move O-O",
                                       "pieces Pe4",
                                       "takes QR",
                                       "pieces K@2 pd5",
                                       "has QQ",
                                       "lacks Qq",
                                       "lead 3",
                                       "lead -5",
                                       "moves 5-20",
                                       "where R@7",
                                       "mate",
                                       "final",
                                       "material KQ*R*B*N*P* v KR*B*N*P*"};
  const std::string first = random.pick(items);
  const std::string second = random.pick(items);
  const auto kind = [](const std::string& item) {
    return contains(item, '-') && !contains(item, ' ') ? "promotion" : item.substr(0, item.find(' '));
  };
  const std::string actor = has_subject && random.one_in(2)
                                ? random.pick({"mine: ", "theirs: "})
                                : random.pick({"", "white: ", "black: ", "winner: ", "loser: "});
  return actor + first + (kind(first) == kind(second) || random.one_in(2) ? "" : "; " + second);
}

std::set<GameId> ids_in(const Search& search) {
  std::set<GameId> ids;
  for (const Found& found : search.page()) ids.insert(found.id);
  return ids;
}

TEST(Moments, WithNotesArePrintedAsTheyAreReadAndDescribedInWords) {
  for (const auto& [text, words] :
       {std::pair{"mine: mate; clock 0-2", "checkmate, with under 3 seconds left, by me"},
        {"clock 0-0.5; other-clock 0-0.5", "at most 0.5 seconds left on both clocks"},
        {"move Qg3; other-clock 23-36", "Qg3, with 23 to 36 seconds left on the other side’s clock"},
        {"white: thought 150-", "a think of at least 2 minutes 30 seconds, by White"},
        {"move N*!!; comment only move", "a knight move marked !! with a comment that has \"only move\""},
        {"judged dubious; clock 2", "a dubious move (marked ?!), with 2 seconds left"}}) {
    EXPECT_EQ(to_string(parse_moment(text)), text);
    EXPECT_EQ(describe(parse_moment(text), ""), words);
  }
  for (const char* text :
       {"clock", "clock 5-2", "clock 0.25", "thought soon", "judged superb", "comment \"\""})
    EXPECT_THROW(parse_moment(text), InputError) << text;
}

TEST(Moments, AreFoundInTheSameGamesAsByTheReference) {
  const RandomGames& corpus = RandomGames::shared();
  Random random(29);
  std::size_t found = 0;
  for (int round = 0; round < 60; ++round) {
    const bool has_subject = random.one_in(2);
    const bool is_denied = random.one_in(5);
    std::vector<std::string> texts{random_moment(random, has_subject)};
    while (!is_denied && texts.size() < 3 && random.one_in(3))
      texts.push_back("then " + random_moment(random, has_subject));
    OptionValues options{{is_denied ? "never" : "anytime", texts}};
    if (has_subject) options["player"] = {"BOB"};
    // A transform must leave the moments alone.
    if (random.one_in(3)) options[random.pick({"flip", "mirror"})] = {""};
    SCOPED_TRACE(testing::PrintToString(options));
    std::vector<Moment> moments;
    moments.reserve(texts.size());
    for (const std::string& text : texts) moments.push_back(parse_moment(text));

    const Search search(corpus.snapshot.parts, parse_query("", options));
    const std::set<GameId> ids = ids_in(search);
    for (const reference::ReplayedGame& game : corpus.replayed) {
      const bool is_white = game.header.white == "BOB", is_black = game.header.black == "BOB";
      if (has_subject && is_white && is_black) continue;
      const bool has = reference::has_moments(game, moments, is_white ? Color::white : Color::black);
      ASSERT_EQ(ids.contains(game.id), has != is_denied && (!has_subject || is_white || is_black));
    }
    for (const Found& hit : search.page()) ASSERT_NO_THROW(search.explain(hit));
    found += ids.size();
  }
  EXPECT_GT(found, 1000);
}

OptionValues random_fuzzy_request(Random& random) {
  const bool has_subject = random.one_in(2);
  OptionValues options{{"fuzzy", {""}}, {"limit", {random.pick({"3", "20", "1000"})}}};
  std::vector<std::pair<std::string, std::string>> choices{{"since", "1985-06"},
                                                           {"until", "1990"},
                                                           {"length", "20-24"},
                                                           {"event", "Open, Vienna"},
                                                           {"white", "anna"},
                                                           {"speed", "blitz"},
                                                           {"result", "0-1"},
                                                           {"min_elo", "2000"},
                                                           {"ended", "mate"},
                                                           {"eco", "B9"},
                                                           {"except", "variant=horde"},
                                                           {"with", "promotion"},
                                                           {"move", "Nxe5"},
                                                           {"unsure", "since"},
                                                           {"never", random_moment(random, has_subject)}};
  if (has_subject) {
    options["player"] = {"BOB"};
    choices.insert(choices.end(),
                   {{"color", "black"}, {"opponent", "Reti"}, {"result", "win"}, {"opponent_elo", "2400-"}});
  }
  for (const auto& [name, value] : choices) {
    if (random.one_in(4)) options[name] = {value};
  }
  options["anytime"] = {random_moment(random, has_subject)};
  if (random.one_in(3)) options["anytime"].push_back("then " + random_moment(random, has_subject));
  return options;
}

/// Checks every fit of every clue in every game, and drops no game early.
std::vector<std::pair<Cost, GameId>> plain_ranking(const FuzzyPlan& plan) {
  const RandomGames& corpus = RandomGames::shared();
  std::vector<std::vector<bool>> passes;
  std::vector<std::size_t> counts;
  for (const GameCheck& check : plan.clues.checks) {
    const reference::PlyTest holds = reference::check_of({check.condition}, {});
    std::vector<bool>& passing = passes.emplace_back();
    for (const reference::ReplayedGame& game : corpus.replayed)
      passing.push_back(check.is_possible && reference::passes_filter(game, check.filter, {}) &&
                        holds(game, 0));
    counts.push_back(static_cast<std::size_t>(std::count(passing.begin(), passing.end(), true)));
  }
  const std::vector<ClueCosts> clues = costs_of(plan.clues, counts, corpus.games.size());
  std::vector<std::pair<Cost, GameId>> ranking;
  for (std::size_t number = 0; number < corpus.games.size(); ++number) {
    Cost least = ruled_out;
    for (std::size_t color = 0; color < 2; ++color) {
      Cost sum = 0;
      bool fits_some = false;
      for (const ClueCosts& clue : clues) {
        const auto fit = std::find_if(clue.fits.begin(), clue.fits.end(), [&](const ClueCosts::OfFit& each) {
          return passes[each.fit->checks[color]][number];
        });
        sum += fit != clue.fits.end() ? fit->cost : clue.miss;
        fits_some = fits_some || (fit != clue.fits.end() && clue.miss != ruled_out);
      }
      if (fits_some) least = std::min(least, sum);
    }
    const Game& game = corpus.games[number];
    if (least < ruled_out)
      ranking.emplace_back(cost_of_a_miss + least + reference::cost_of_recalling(game), game.id);
  }
  // The games are already in the order that settles ties.
  std::stable_sort(ranking.begin(), ranking.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  return ranking;
}

TEST(FuzzySearch, ListsTheExactMatchesAndThenWhatAPlainRankingDoes) {
  const std::vector<Part>& parts = RandomGames::shared().snapshot.parts;
  const auto over_the_wire = [](const Scanner& scanner, std::span<const Part> all, const Stop& stop) {
    const auto copy = make_scanner(plan_from_bytes(to_bytes(scanner.plan())), scanner.kernel());
    return partial_from_bytes(to_bytes(scan_on_threads(*copy, all, stop)));
  };
  Random random(30);
  std::size_t compared = 0;
  for (int round = 0; round < 25; ++round) {
    OptionValues options = random_fuzzy_request(random);
    SCOPED_TRACE(testing::PrintToString(options));
    const Query query = parse_query("", options);
    const Search search(parts, query, {.runner = round % 2 == 0 ? Runner(scan_on_threads) : over_the_wire});
    options.erase("fuzzy");
    options["sort"] = {"memorable"};
    const Search exact(parts, parse_query("", options));
    ASSERT_EQ(search.total(), exact.total());
    ASSERT_TRUE(std::equal(exact.page().begin(), exact.page().end(), search.page().begin()));

    auto expected = plain_ranking(*make_plan(query, CorpusStatistics::of(parts)).nearest);
    std::erase_if(expected, [ids = ids_in(exact)](const auto& each) { return ids.contains(each.second); });
    expected.resize(std::min(expected.size(), *query.limit - exact.page().size()));
    std::vector<std::pair<Cost, GameId>> nearest;
    for (const Found& found : std::span(search.page()).subspan(exact.page().size())) {
      nearest.emplace_back(found.cost, found.id);
      if (nearest.size() > 5) continue;
      const Match match = search.explain(found);
      ASSERT_LT(match.score.value(), 1);
      ASSERT_THAT(match.explanations(), testing::Not(IsEmpty()));
    }
    ASSERT_TRUE(nearest == expected);
    compared += nearest.size();
  }
  EXPECT_GT(compared, 500);
}

std::vector<std::string> events_in_order(TemporaryLibrary& temporary, std::string_view pattern,
                                         OptionValues options) {
  options["fuzzy"] = {""};
  const Search search(temporary.library.snapshot().parts, parse_query(pattern, options));
  std::vector<std::string> events;
  for (const Found& found : search.page()) events.push_back(search.explain(found).game.header.event);
  return events;
}

std::string tagged_game(const std::string& event, int year, const std::string& moves) {
  static int round = 0;
  return "[Event \"" + event + "\"]\n[Date \"" + std::to_string(year) + "\"]\n[White \"" + event +
         "\"]\n[Round \"" + std::to_string(++round) + "\"]\n\n" + moves + " *\n\n";
}

TEST(FuzzySearch, ARareClueWeighsMoreUnlessItIsDoubted) {
  // No game has both the year 1950 and the move Nh3. Some others have one of them.
  const auto better_of_two = [](int with_year, int with_move, OptionValues options = {}) {
    TemporaryLibrary temporary;
    std::string games = tagged_game("year", 1950, "e4 e5") + tagged_game("move", 1900, "Nh3 e5");
    for (int number = 0; number < 60; ++number) {
      games += tagged_game("other", number < with_year ? 1950 : 1900,
                           number >= 60 - with_move ? "Nh3 d5" : "d4 d5");
    }
    temporary.add("a", games);
    options.insert({{"since", {"1950"}}, {"until", {"1950"}}, {"anytime", {"move Nh3"}}, {"limit", {"99"}}});
    std::vector<std::string> events = events_in_order(temporary, "", options);
    // A game that fits neither clue is left out.
    EXPECT_EQ(events.size(), 2 + with_year + with_move);
    std::erase(events, "other");
    return events.at(0);
  };
  EXPECT_EQ(better_of_two(0, 50), "year");
  EXPECT_EQ(better_of_two(50, 0), "move");
  EXPECT_EQ(better_of_two(16, 0, {{"unsure", {"since"}}}), "move");
  EXPECT_EQ(better_of_two(16, 0, {{"anytime", {"maybe move Nh3"}}}), "year");
}

TEST(FuzzySearch, ADrawingIsRankedAsNearMissesAreAndTheOtherCluesAddToItsCost) {
  TemporaryLibrary temporary;
  temporary.add("a", tagged_game("slipped", 1950, "e4 e5 Nf3 Nc6 Bb5 a6") +
                         tagged_game("misdated", 2010, "e4 e5 Nf3 Nc6 Bc4 a6") +
                         tagged_game("unlike", 1950, "d4 d5 c4 e6"));
  EXPECT_THAT(events_in_order(temporary, "Bc4 Nf3 nc6 pa6", {{"since", {"2010"}}}),
              ElementsAre("misdated", "slipped", "unlike"));
  EXPECT_THAT(events_in_order(temporary, "Bc4 Nf3 nc6 pa6", {{"white", {"slipped"}}, {"until", {"1950"}}}),
              ElementsAre("slipped", "misdated", "unlike"));
}

}  // namespace
}  // namespace dejaboard::engine
