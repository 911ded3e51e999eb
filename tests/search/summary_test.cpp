#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "api/summaries/summarise.hpp"
#include "notation/ppn.hpp"
#include "query/options.hpp"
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

}  // namespace

}  // namespace dejaboard::engine
