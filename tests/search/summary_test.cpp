#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "api/summaries/board_outcomes.hpp"
#include "api/summaries/summarise.hpp"
#include "notation/ppn.hpp"
#include "query/options.hpp"
#include "query/spec/compile.hpp"
#include "search/random_language.hpp"
#include "search/search_fixture.hpp"

namespace dejaboard::engine {
namespace {

OptionValues random_request(Random& random) {
  OptionValues options{{"summary", {""}}};
  const std::vector<std::pair<std::string, std::string>> choices{{"flip", ""},
                                                                 {"mirror", ""},
                                                                 {"move", random_move_text(random)},
                                                                 {"where", "check or doubled"},
                                                                 {"with", "promotion"},
                                                                 {"side", "mine"},
                                                                 {"won_by", "white"},
                                                                 {"since", "1985"}};
  for (const auto& [name, value] : choices) {
    if (random.one_in(5)) options[name] = {value};
  }
  const int squares = random.below(3);
  if (squares == 2 && random.one_in(8)) options["shift"] = {""};
  options["pattern"] = {
      to_ppn(pattern_from(RandomGames::shared().pick_position(random).board(), squares, random))};
  return options;
}

SearchSpec spec_with(OptionValues request, const std::vector<Option>& changes) {
  for (const Option& option : changes) request[option.name] = option.values;
  const std::string pattern = request.extract("pattern").mapped().front();
  return read_spec(pattern, request);
}

TEST(Summaries, CountWhatTheHitsShowAndEachAnswerGivesItsGames) {
  const std::vector<Part>& parts = RandomGames::shared().snapshot.parts;
  Random random(19);
  int answers = 0;
  for (int round = 0; round < 120; ++round) {
    const OptionValues request = random_request(random);
    SCOPED_TRACE(testing::PrintToString(request));
    const SearchSpec spec = spec_with(request, {});
    const Query query = compile(spec, Motifs::built_in());
    const Search search(parts, query, {random.pick(available_kernels())});
    const Summary summary = summarise(spec, query, search.tallies(), {});
    std::size_t won_as_drawn = 0;
    NameCounts openings;
    for (const Found& found : search.page()) {
      const Match hit = search.explain(found);
      won_as_drawn += hit.game.header.result == HasResult::win_for(hit.transform.apply(Color::white)).result;
      openings.add(hit.game.header.opening.stored(), 1);
    }
    EXPECT_EQ(summary.results.white, won_as_drawn);
    EXPECT_EQ(search.tallies().openings.most_frequent(99), openings.most_frequent(99));

    for (const Question& question : summary.questions) {
      for (const Answer& answer : question.answers) {
        for (const std::vector<Option>& changes : {answer.options, answer.changes}) {
          EXPECT_EQ(Search(parts, compile(spec_with(request, changes), Motifs::built_in())).total(),
                    answer.games)
              << question.text << answer.text;
        }
        ++answers;
      }
    }
  }
  EXPECT_GT(answers, 300);
}

/// Queries for a board that some game has, and for those that follow it in any game.
std::vector<Query> queries_for_next_boards(Random& random) {
  const std::vector<Position> game = random.pick(RandomGames::shared().replayed).positions;
  const auto last = static_cast<int>(game.size()) - 1;
  const auto ply =
      static_cast<std::size_t>(random.one_in(2) ? std::min(random.below(3), last) : random.below(last + 1));
  OptionValues options = random_request(random);
  for (const char* name : {"pattern", "move", "where", "shift"}) options.erase(name);
  if (random.one_in(4)) options["by"] = {random.pick({"black", "either"})};
  std::vector<Query> queries;
  for (const auto& other : RandomGames::shared().replayed) {
    for (std::size_t next = ply; next < std::min(ply + 2, other.positions.size()) && queries.size() < 12;
         ++next) {
      if (other.positions[ply].board() != game[ply].board()) break;
      const Position& position = other.positions[next];
      SearchSpec spec = read_spec("", options);
      spec.add_pattern({Pattern(position.board()), {}, position.turn()});
      queries.push_back(compile(spec, Motifs::built_in()));
    }
  }
  return queries;
}

RatingAndDate rating_and_date_of_hits(const Search& search) {
  RatingAndDate all;
  for (const Found& found : search.page()) {
    const Match hit = search.explain(found);
    const auto& header = hit.game.header;
    for (const unsigned rating : {header.white_elo, header.black_elo}) {
      if (rating != 0) all.add({.rating_sum = rating, .ratings = 1});
    }
    all.add({.last_day = static_cast<std::uint32_t>(header.time.key() >> 32U)});
  }
  return all;
}

TEST(Summaries, BoardsThatShareASearchGetTheOutcomesOfTheirOwn) {
  const std::vector<Part>& parts = RandomGames::shared().snapshot.parts;
  Random random(23);
  std::size_t games = 0, boards = 0, searches = 0;
  for (int round = 0; round < 60; ++round) {
    const std::vector<Query> queries = queries_for_next_boards(random);
    const std::vector<Outcomes> shared = outcomes_of_boards(queries, [&](const Query& query) {
      ++searches;
      return Search(parts, query, {random.pick(available_kernels())}).tallies();
    });
    for (std::size_t i = 0; i < queries.size(); ++i) {
      const Search alone(parts, queries[i]);
      ASSERT_EQ(shared.at(i).games(), alone.total()) << "round " << round << ", board " << i;
      Outcomes expected = alone.tallies().outcomes;
      expected.played = rating_and_date_of_hits(alone);
      ASSERT_EQ(shared.at(i), expected) << "round " << round << ", board " << i;
      games += alone.total();
    }
    boards += queries.size();
  }
  EXPECT_GT(games, 1000);
  EXPECT_LT(2 * searches, boards);
}

}  // namespace

}  // namespace dejaboard::engine
