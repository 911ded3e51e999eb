#include <fmt/core.h>

#include <string>
#include <utility>
#include <vector>

#include "notation/fen.hpp"
#include "notation/piece_list.hpp"
#include "notation/ppn.hpp"
#include "query/spec/compile.hpp"
#include "query/spec/derived.hpp"
#include "query/spec/english.hpp"
#include "query/spec/printing.hpp"
#include "search/random_language.hpp"
#include "search/search_fixture.hpp"
#include "search/wire.hpp"

namespace dejaboard::engine {
namespace {

/// Applies changes as a client does: to the request as it was typed.
SearchSpec read_changed(OptionValues request, const PrintedOptions& changes) {
  for (const PrintedOption& option : changes) {
    request.erase(std::string(option.name));
    if (!option.values.empty()) request[std::string(option.name)] = option.values;
  }
  const std::string pattern = request.extract("pattern").mapped().front();
  return read_spec(pattern, request);
}

std::string random_pattern_text(Random& random) {
  const Position position = RandomGames::shared().pick_position(random);
  switch (random.below(6)) {
    case 0: return to_fen(position.board()) + random.pick({"", " w", " b"});
    case 1: return to_ppn(pattern_from(position.board(), random.pick({2, 30}), random));
    case 2: return "Nf3 " + std::string(random.pick({"pe5 R@1", "Ka1 !P@c", "[Qq]d1 -e2"}));
    case 3: return random.pick({"Nxf7+", "1.e4 c5"});
    default: return "";
  }
}

OptionValues random_typed_request(Random& random) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> choices{
      {"move", {random_move_text(random)}},
      {"where", {"check or doubled", "Q"}},
      {"motif", {"fork"}},
      {"pieces_only", {""}},
      {"flip", {""}},
      {"mirror", {""}},
      {"variations", {""}},
      {"comment", {"a \"quiet move\""}},
      {"material", {"KQ*R*B*N*P* v KQ*R*B*N*P*"}},
      {"moves", {random.pick({"3-20", "-9", "12-", "4"})}},
      {"mate", {""}},
      {"final", {""}},
      {"then", {"Ke2", "4k3/8/8/8/8/8/8/4K3 b"}},
      {"with", {"promotion,en-passant"}},
      {"ended", {"checkmate,time"}},
      {"side", {random.pick({"mine", "theirs"})}},
      {"by", {random.pick({"white", "black", "either"})}},
      {"won_by", {"b"}},
      {"whole_words", {""}},
      {"player", {"anna"}},
      {"white", {"a"}},
      {"black", {"b"}},
      {"event", {"open"}},
      {"round", {random.pick({"6", "1.2-3", "final"})}},
      {"length", {random.pick({"20-30", "-25", "40-", "1"})}},
      {"result", {random.pick({"1-0", "1/2-1/2", "win", "loss", "*"})}},
      {"color", {"black"}},
      {"opponent", {"c"}},
      {"since", {"1985.03"}},
      {"until", {"2024"}},
      {"min_elo", {"0"}},
      {"max_elo", {"2600"}},
      {"opening", {"sicilian"}},
      {"eco", {"B", "C1-C25"}},
      {"speed", {"daily,blitz"}},
      {"variant", {"960", "standard"}},
      {"anytime", {"maybe mine: promotion; moves 3-", "then move Nf3; pieces Ke1 p@d"}},
      {"never", {"black: lead -3"}},
      {"opponent_elo", {"2000-"}},
      {"except", {"eco=B9", "result=loss"}},
      {"fuzzy", {""}},
      {"sort", {"oldest"}},
      {"browse", {""}},
      {"limit", {"7"}},
      {"offset", {"1"}},
      {"timeout", {"600.5"}}};
  OptionValues request{{"pattern", {random_pattern_text(random)}}};
  for (const auto& [name, values] : choices) {
    if (random.one_in(7)) request[name] = values;
  }
  return request;
}

/// All that a request means, so that two can be compared without being printed.
std::string meaning_of(const SearchSpec& spec) {
  Query query = compile(spec, Motifs::built_in());
  const std::string settings =
      fmt::format("{} {} {}", query.offset, query.timeout.value_or(Seconds()).count(),
                  index(query.recollection.first_listed.value_or(Square(0, 0))));
  return settings + to_bytes(make_plan(query, {}));
}

TEST(SearchSpecs, PrintAsOptionsThatAreReadAsTheSameSearch) {
  Random random(25);
  for (int round = 0; round < 300; ++round) {
    const OptionValues request = random_typed_request(random);
    SCOPED_TRACE(testing::PrintToString(request));
    const SearchSpec spec = read_changed(request, {});
    const SearchSpec again = read_changed({}, options_of(spec));
    ASSERT_TRUE(meaning_of(again) == meaning_of(spec));
    ASSERT_EQ(describe(again), describe(spec));
  }
}

TEST(SearchSpecs, TheChangesToADerivedSearchLeadToItFromTheRequestAsTyped) {
  Random random(26);
  int compared = 0;
  for (int round = 0; round < 120; ++round) {
    const OptionValues request = random_typed_request(random);
    SCOPED_TRACE(testing::PrintToString(request));
    const SearchSpec spec = read_changed(request, {});
    std::vector<SearchSpec> derived{
        narrowed(spec, clue::Where{"not [Qq]"}), narrowed(spec, clue::Speeds{{Speed::rapid}}),
        with_next_move(spec, Color::black, "move(Nf6)"),
        moved_to(spec, RandomGames::shared().pick_position(random).board(), Color::black)};
    if (!spec.clues.empty()) derived.push_back(random.pick(loosenings_of(spec)).spec);
    for (const SearchSpec& each : derived) {
      const SearchSpec reached = read_changed(request, changes_between(options_of(spec), options_of(each)));
      ASSERT_TRUE(meaning_of(reached) == meaning_of(each))
          << describe(reached) << " is not " << describe(each);
      ++compared;
    }
  }
  EXPECT_GT(compared, 500);
}

TEST(SearchSpecs, AClueAboutThePositionKeepsHitsWhereTheyWereShown) {
  const auto changes = [](const OptionValues& request) {
    const SearchSpec spec = read_spec("", request);
    return changes_between(options_of(spec), options_of(narrowed(spec, clue::MoveNumbers{{0, 15}})));
  };
  EXPECT_EQ(changes({{"with", {"fork"}}}),
            (PrintedOptions{{"moves", {"0-15"}}, {"motif", {"fork"}}, {"with", {}}}));
  EXPECT_EQ(changes({{"with", {"fork"}}, {"mate", {""}}}), (PrintedOptions{{"moves", {"0-15"}}}));
}

TEST(SearchSpecs, AreDescribedInEnglish) {
  EXPECT_EQ(describe(read_spec("", {})), "Any game");
  EXPECT_EQ(describe(read_spec("Nf7 -g6 !Pe4 [Qq]d1 oa8 R@7", {{"flip", {""}}})),
            "White queen or black queen on d1; no white pawn on e4; nothing on g6; white knight on f7; "
            "any black piece on a8; white rook on rank 7; either colour");
  EXPECT_EQ(
      describe(read_spec(
          "", {{"with", {"greek-gift"}}, {"player", {"Tal"}}, {"ended", {"time,mate"}}, {"moves", {"-15"}}})),
      "By move 15; Greek gift; Ended on time or by checkmate; Player: Tal");
}

}  // namespace
}  // namespace dejaboard::engine
