#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "base/text.hpp"
#include "notation/addresses.hpp"
#include "notation/dates.hpp"
#include "notation/fen.hpp"
#include "notation/game_terms.hpp"
#include "notation/pgn/writer.hpp"
#include "notation/record.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

std::string problem_of(std::string_view pgn) {
  return read_pgn_game(pgn).problem.value_or(RecordProblem()).message;
}
std::string tidied(std::string_view pgn) { return tidy_pgn(pgn, game_of(pgn)); }

TEST(PgnReader, ReadsMovesHoweverTheyAreSpelled) {
  const Game clean = game_of("1. e4 Nf6 2. e5 d5 3. exd6 e6 4. dxc7 Be7 5. cxb8=Q O-O 6. Nf3 -- 1/2-1/2");
  ASSERT_EQ(clean.plies, 12);
  for (const char* text : {
           "1.e4 1...Nf6 2.e5 2. ... d5 3.exd6 e.p. e6 4.dc7 Be7 5.cxb8Q 0-0 6.Ngf3 Z0 ½-½",
           "e2e4 g8f6 e4e5 d7d5 e5d6 e7e6 d6c7 f8e7 c7b8q e8g8 g1f3 0000 1/2",
           "1 e2-e4 Ng8-f6 2 e4-e5 d7-d5 3 e5xd6ep e7-e6 4 d6:c7 Bf8–e7 5 c7xb8(Q) e8h8 6 Ng1f3 -- 1/2-1/2",
           "1.\u00a0e4 ♞f6 2. e5!? 2…d5?? 3. e×d6e.p. ± e6 $1 4. dxc7+- ♝e7 5. cxb8=♕ O–O 6. ♘f3 -- ½–½",
           ("{a} 1. e4 (1. d4 (1. c4 {)} 1-0) d5) Nf6; b {\n% 1-0\n2. e5 d5 3. exd6{[x]}e6 4. dxc7 Be7 5. "
            "cxb8=Q "
            "O-O 6. Nf3 -- 1/2-1/2 {end}"),
       }) {
    Game game = game_of(text);
    game.has_variations = false;
    game.notes = Notes::none;
    EXPECT_EQ(game, clean) << text;
  }
}

TEST(PgnReader, NeverGuessesAMove) {
  EXPECT_EQ(problem_of("1. Nf3 a6 2. d4 a5 3. Nd2 a4"), "3.Nd2 is ambiguous; write Nbd2 or Nfd2");
  EXPECT_EQ(problem_of("1. e4 e5 2. Ke3"), "2.Ke3 is illegal");
  EXPECT_THAT(problem_of("[FEN \"8/P7/8/8/8/8/8/K6k w\"] 1. a8 Kh2"),
              HasSubstr("does not say what the pawn becomes"));
  EXPECT_THAT(problem_of("1. e4 {open e5 2. Nf3 {next} Nc6 3. Bb5"), HasSubstr("never closed"));
  EXPECT_THAT(problem_of("1. e4 (1. d4 e5 2. Nf3 1-0"), HasSubstr("never closed"));
  EXPECT_EQ(game_of("1. e4 e5 2. Ke3 Nc6 3. Nf3").plies, 2);
}

TEST(PgnReader, SkipsAGameWhoseRulesOrStartAreUnknown) {
  EXPECT_FALSE(read_pgn_game("[Variant \"Duck\"] 1. e4").game);
  EXPECT_THAT(problem_of("[FEN \"8/8/8/8/9/8/8/8 w\"] 1. e4"), HasSubstr("FEN tag is wrong: rank 4"));
}

TEST(PgnReader, ForgivesQuotesAndBackslashesInTags) {
  const Game game = game_of("[Event \"Open \\\"]\n[White \"Jo \"Rook\" Li\"][Black \"a \\\"b\\\" [c]\"]\n*");
  EXPECT_EQ(game.header.event, "Open \\");
  EXPECT_EQ(game.header.white, "Jo \"Rook\" Li");
  EXPECT_EQ(game.header.black, "a \"b\" [c]");
}

TEST(PgnReader, TheTunedPathAgreesWithThePlainOne) {
  Random random(1);
  for (int round = 0; round < 600; ++round) {
    std::string pgn = random_pgn(random, random.below(150));
    const int moves_start = static_cast<int>(pgn.rfind(']'));
    for (int typos = random.below(3); typos > 0; --typos) {
      pgn[moves_start + random.below(static_cast<int>(pgn.size()) - moves_start)] =
          random.pick(std::string_view("abcdefgh12345678KQRBNPx-+.{}() \t\n"));
    }
    const ReadGame tuned = read_pgn_game(pgn, ReadingPath::tuned);
    const ReadGame plain = read_pgn_game(pgn, ReadingPath::plain);
    ASSERT_EQ(tuned.game, plain.game) << pgn;
    ASSERT_EQ(tuned.problem.value_or(RecordProblem()).message,
              plain.problem.value_or(RecordProblem()).message);
  }
}

TEST(FoldedPgn, UnfoldsToTheSameBytesHoweverTheMovesWereSpaced) {
  Random random(2);
  std::size_t folded_plies = 0;
  for (int round = 0; round < 600; ++round) {
    std::string pgn = random_pgn(random, random.below(300));
    replace_all(pgn, " \n", " ");
    if (random.one_in(2)) replace_all(pgn, ". ", ".");
    for (std::size_t at = pgn.rfind(']') + 3; at < pgn.size(); ++at) {
      if (pgn[at] == ' ' && random.one_in(8)) pgn[at] = '\n';
      if (random.one_in(1500)) pgn.insert(at, random.pick({" ", "+", "x", "{!}", ".", "1"}));
    }
    const ReadGame read = read_pgn_game(pgn);
    ASSERT_EQ(read.game, read_pgn_game(pgn, ReadingPath::plain).game) << pgn;
    std::string folded;
    fold_pgn(pgn, read.fold, folded);
    ASSERT_EQ(unfold_pgn(folded, read.game.value()), pgn);
    folded_plies += read.fold.spellings.size();
  }
  EXPECT_GT(folded_plies, 10'000);
}

TEST(PgnTag, TheTunedPathAgreesWithThePlainOne) {
  Random random(3);
  const auto parts = [](const std::optional<PgnTag>& tag) {
    return tag ? std::optional(std::tuple(tag->name, tag->escaped_value, tag->length, tag->closed))
               : std::nullopt;
  };
  for (int round = 0; round < 20'000; ++round) {
    std::string text =
        "[" + std::string(random.below(40), 'N') + " \"" + std::string(random.below(40), 'v') + "\"]\n";
    for (int typos = random.below(3); typos > 0; --typos) {
      text[random.below(static_cast<int>(text.size()))] = random.pick(std::string_view("[]\" \\\n_1"));
    }
    text.append(random.below(70), 'x');
    ASSERT_EQ(parts(leading_tag(text)), parts(leading_tag(text, false, ReadingPath::plain))) << text;
  }
}

TEST(GameId, ComesFromTheSiteOrElseFromThePlay) {
  const auto id = [](const std::string& tags, const char* moves = "1. e4") {
    return game_of(tags + moves).id;
  };
  EXPECT_EQ(id("[Link \"https://www.chess.com/game/live/7\"]"),
            id("[Site \"http://chess.com/live/game/7?x\"]", "1. d4"));
  EXPECT_NE(id("[Link \"https://www.chess.com/game/live/7\"]"),
            id("[Link \"https://www.chess.com/game/daily/7\"]"));
  EXPECT_EQ(id("[Site \"https://lichess.org/abcdEFGH\"]"),
            id("[Site \"https://lichess.org/abcdEFGH/black#3\"]"));
  EXPECT_NE(id("[Site \"https://lichess.org/analysis\"]"),
            id("[Site \"https://lichess.org/analysis\"]", "1. d4"));
  EXPECT_EQ(id("[Event \"A\"][Round \"?\"]"), id("[Event \"B\"]", "1.e2e4 {best} *"));
  EXPECT_NE(id("[Round \"1\"]"), id("[Round \"2\"]"));
  EXPECT_NE(id("", "1. e4 Ke3 2. a3"), id("", "1. e4 Ke3 2. h3"));
}

TEST(GameUrl, LinksOpenTheMove) {
  const auto link = [](const std::string& pgn, std::size_t ply) {
    const Game game = game_of(pgn + " 1. e4 e5 2. Nf3");
    return link_to_move(game.header, game.position_at(ply), ply).value_or("none");
  };
  EXPECT_EQ(link("[Link \"https://www.chess.com/game/daily/7\"]", 3),
            "https://www.chess.com/analysis/game/daily/7?tab=analysis&move=2");
  EXPECT_EQ(link("[Site \"https://lichess.org/abcdEFGH\"]", 3), "https://lichess.org/abcdEFGH#3");
  EXPECT_EQ(link("[Site \"https://lichess.org/abcdEFGH\"][FEN \"4k3/4p3/8/8/8/8/4P3/4K1N1 w - - 0 10\"]", 1),
            "https://lichess.org/abcdEFGH#19");
  EXPECT_EQ(link("[Site \"https://lichess.org.example/abcdEFGH\"]", 1), "none");
}

TEST(PlayTime, KeepsOnlyWhatIsKnown) {
  EXPECT_EQ(date_text(parse_date("2022.11.??")), "2022-11");
  EXPECT_EQ(date_text(parse_date("19??.??.??")), "");
  EXPECT_EQ(date_text(parse_date("25.12.2021")), "2021-12-25");
  EXPECT_EQ(date_text(parse_date("03/04/2021")), "2021");
  EXPECT_LT(at_clock(parse_date("2022.11.03"), "09:59:59"), at_clock(parse_date("2022.11.03"), "10:00:00"));
}

TEST(PgnWriter, KeepsCommentsAndVariationsAndMendsTheRest) {
  EXPECT_THAT(
      tidied("[White \"A \"B\"\"]\n[X \"y\"]\n1. e2e4! { keep\n\nthis } (1. d4 $2) e7e5 (1... c5"),
      testing::AllOf(HasSubstr("[White \"A \\\"B\\\"\"]\n[Black \"?\"]\n[Result \"*\"]\n[X \"y\"]\n\n"),
                     testing::EndsWith("\n1. e4! { keep\n\nthis } (1. d4 $2) 1... e5 (1... c5) *\n\n")));
  EXPECT_THAT(tidy_pgn("1. e4 e5 1-0", game_of("1. e4 e5 1-0"), PgnMark{{0, 1}, "here"}),
              HasSubstr("1. e4 {here} 1... e5 1-0"));
}

TEST(PgnWriter, WhatItWritesReadsAsTheSameGame) {
  Random random(2);
  for (int round = 0; round < 200; ++round) {
    const std::string pgn = random_pgn(random, random.below(120));
    ASSERT_FALSE(game_of(pgn).truncated) << pgn;
    ASSERT_EQ(game_of(tidied(pgn)), game_of(pgn)) << pgn;
  }
}

TEST(ServiceJson, ReadsBughouseFromTcn) {
  const ReadGame read =
      read_record({RecordKind::json, R"({"url":"https://www.chess.com/game/live/5","rules":"bughouse",
      "tcn":"mCZJCJ=SJSYQS1!T-K7Z1{","end_time":86400,"white":{"username":"a","result":"win"},"black":{}})"});
  EXPECT_EQ(read.game.value().header.variant, Variant::bughouse);
  EXPECT_EQ(date_text(read.game->header.time), "1970-01-02");
  EXPECT_EQ(read.game->header.result, Result::white_wins);
  EXPECT_EQ(to_fen(read.game->position_at(5).board()), "rnbqkbnr/ppp1pppp/4P3/8/8/8/PPPP1PPP/RNBQKBNR");
}

TEST(ServiceJson, ALichessGameEqualsItsPgn) {
  const std::string json =
      R"({"id":"abcdEFGH","rated":true,"variant":"standard","speed":"blitz","createdAt":86461000,
      "status":"outoftime","players":{"white":{"user":{"name":"Ann"},"rating":1500},"black":{"aiLevel":3}},
      "moves":"e4 e5","clocks":[18000,17950],"clock":{"initial":180,"increment":2}})";
  EXPECT_EQ(
      read_record({RecordKind::json, json}).game,
      game_of(R"([Event "Rated blitz game"][Site "https://lichess.org/abcdEFGH"][White "Ann"][WhiteElo "1500"]
                       [Black "lichess AI level 3"][UTCDate "1970.01.02"][UTCTime "00:01:01"][TimeControl "180+2"]
                       [Termination "Time forfeit"] 1. e4 {[%clk 0:03:00]} e5 1/2-1/2)"));
  EXPECT_THAT(pgn_of({RecordKind::json, json}, {}),
              HasSubstr("1. e4 {[%clk 0:03:00]} 1... e5 {[%clk 0:02:59]} 1/2-1/2"));
}

}  // namespace
}  // namespace dejaboard::engine
