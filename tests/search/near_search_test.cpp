#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "query/options.hpp"
#include "search/search_fixture.hpp"

namespace dejaboard::engine {
namespace {

using Ranking = std::vector<std::pair<Cost, std::uint64_t>>;

Ranking ranking_of(const Search& search) {
  Ranking ranking;
  for (const Found& found : search.page()) ranking.emplace_back(found.cost, found.id.value);
  return ranking;
}

Pattern misremembered(const Board& board, int squares, Random& random) {
  Pattern pattern = pattern_from(board, squares, random);
  for (int mistakes = random.below(4); mistakes > 0; --mistakes) {
    const Square square = pattern.constrained().any() && random.one_in(2) ? pattern.constrained().last()
                                                                          : Square(random.below(64));
    const Bitboard around = reach(Role::king, square);
    pattern[random.one_in(2) ? around.first() : around.last()] =
        std::exchange(pattern[square], PieceSet::anything());
    if (random.one_in(2)) pattern[Square(random.below(64))] = PieceSet(random.pick(all_pieces));
  }
  pattern[Square(random.below(64))] = PieceSet(random.pick(all_pieces));
  return pattern;
}

void expect_same_explanation(const Match& match, reference::Closest plain) {
  EXPECT_EQ(match.ply, plain.ply);
  EXPECT_EQ(match.transform, plain.transform);
  EXPECT_EQ(match.score, score_of(plain.cost));
  for (const Difference& difference : match.differences) {
    EXPECT_EQ(difference.found_on, plain.mistakes.at(difference.square));
    plain.mistakes.erase(difference.square);
  }
  // What is left must be a square drawn empty that a slip has filled.
  for (const Difference& difference : match.differences) {
    if (difference.found_on) plain.mistakes.erase(*difference.found_on);
  }
  EXPECT_EQ(plain.mistakes.size(), 0);
}

TEST(NearSearch, EveryKernelRanksAndExplainsAsTheReferenceDoes) {
  const RandomGames& random_games = RandomGames::shared();
  Random random(10);
  for (int round = 0; round < 60; ++round) {
    const Position& position = random_games.pick_position(random);
    Query query{.flip = random.one_in(5), .mirror = random.one_in(5), .near = true};
    query.limit = random.pick({1, 3, 20, 1000});
    Sketch sketch{misremembered(position.board(), random.one_in(8) ? 64 : random.below(20), random), {}, {}};
    if (random.one_in(5)) sketch.turn = position.turn();
    if (random.one_in(8)) sketch.zones.push_back({PieceSet(Piece::white_rook), Bitboard::file(3)});
    query.position = AllOf::of(sketch);
    if (random.one_in(8)) query.position.add({MoveNumber{{5, 20}}});
    if (random.one_in(5)) query.filter.emplace_back(ResultIs{Result::draw});
    if (random.one_in(8)) query.position.add({Final()});
    if (random.one_in(8)) query.position.add({Then{{Condition{random_condition(random, 0)}}}});

    const std::vector<Reading> readings = readings_of(query, random_games.snapshot.parts);
    Ranking expected;
    std::map<GameId, reference::Closest> closest;
    for (std::size_t i = 0; i < random_games.games.size(); ++i) {
      const Game& game = random_games.games[i];
      if (!reference::passes_filter(game.header, query.filter, {})) continue;
      if (const auto plain = reference::closest(random_games.replayed[i], readings)) {
        expected.emplace_back(plain->cost, game.id.value);
        closest[game.id] = *plain;
      }
    }
    const std::size_t total = expected.size();
    std::stable_sort(expected.begin(), expected.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    expected.resize(std::min(total, *query.limit));
    for (const Kernel& kernel : available_kernels()) {
      const Search search(random_games.snapshot.parts, query, {kernel});
      ASSERT_EQ(ranking_of(search), expected) << kernel.name << " in round " << round;
      ASSERT_EQ(search.total(), total);
    }
    const Search search(random_games.snapshot.parts, query);
    for (const Found& found : std::span(search.page()).first(std::min<std::size_t>(search.page().size(), 20)))
      expect_same_explanation(search.explain(found), closest[found.id]);
  }
}

TEST(NearSearch, TheOrderOwesNothingToHowGamesAreStored) {
  Random random(11);
  const std::string first = random_pgns(random, 60);
  const std::string second = random_pgns(random, 60);
  TemporaryLibrary together;
  together.add("all", first + second);
  TemporaryLibrary apart;
  apart.add("b", second);
  apart.add("a", first);
  apart.add("again", first);
  const Query query = parse_query("Nf3 [Qq]d5 pe5 Kg1 ba6", {{"near", {""}}, {"limit", {"30"}}});
  const Snapshot one = together.library.snapshot();
  const Snapshot several = apart.library.snapshot();
  EXPECT_EQ(ranking_of(Search(one.parts, query)), ranking_of(Search(several.parts, query)));
}

class Classics : public testing::Test {
 protected:
  Classics() {
    temporary_.add("classics", read_file(source_directory / "examples/classics.pgn"));
    snapshot_ = temporary_.library.snapshot();
  }

  /// The winner of the closest game, then what was different.
  std::vector<std::string> nearest(const std::string& pattern) {
    const Search search(snapshot_.parts, parse_query(pattern, {{"near", {""}}, {"limit", {"1"}}}));
    const Match hit = search.explain(search.page().at(0));
    std::vector<std::string> words = hit.transform.descriptions();
    EXPECT_EQ(hit.score == 1, words.empty() && hit.differences.empty());
    words.insert(words.begin(), hit.game.header.white);
    for (const Difference& difference : hit.differences) words.push_back(difference.text);
    return words;
  }

  TemporaryLibrary temporary_;
  Snapshot snapshot_;
};

TEST_F(Classics, EachKindOfMistakeIsExplained) {
  const char* morphy = "Morphy, Paul";
  EXPECT_THAT(nearest("Rd8 ke8 nb8 Bg5 qe6"), ElementsAre(morphy));
  EXPECT_THAT(nearest("Rd8 ke8 nb8 Bh4 qe6"), ElementsAre(morphy, "the white bishop was on g5, not h4"));
  EXPECT_THAT(nearest("Qd8 ke8 nb8 Bg5 qe6"), ElementsAre(morphy, "d8 had a white rook, not a white queen"));
  EXPECT_THAT(nearest("Rd8 ke8 nb8 Bg5 qe6 Bb5"),
              ElementsAre(morphy, "the white bishop was on b5 3 moves earlier"));
  EXPECT_THAT(nearest("Rd8 ke8 nb8 Bg5 qe6 Nh3"), ElementsAre(morphy, "there was no white knight on h3"));
  EXPECT_THAT(nearest("rd1 Ke1 Nb1 bg4 Qe3"), ElementsAre(morphy, "colours reversed"));
  EXPECT_THAT(nearest("Re8 kd8 ng8 Bb5 qd6"), ElementsAre(morphy, "mirrored left to right"));
  EXPECT_THAT(nearest("Re1 kd1 ng1 Bb4 qd3"), ElementsAre(morphy, "the board was turned half round"));
}

TEST_F(Classics, ARareClueWeighsMoreThanACommonOne) {
  const std::vector<Clue> clues = readings_of(parse_query("Kg1 Nf7", {}), snapshot_.parts).front().clues;
  EXPECT_LT(clues.at(0).invented, clues.at(1).invented);
}

}  // namespace
}  // namespace dejaboard::engine
