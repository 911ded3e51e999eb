#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "base/text.hpp"
#include "notation/dates.hpp"
#include "notation/endings.hpp"
#include "notation/pgn/statements.hpp"
#include "notation/pgn/writer.hpp"
#include "notation/record.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

GameHeader header_with(const std::string& tag, const std::string& value, const std::string& more = "") {
  return game_of(more + "[" + tag + " \"" + value + "\"]\n\n1. e4 *").header;
}

TEST(PgnResults, AreReadHoweverTheyAreWritten) {
  // White could castle after these moves.
  const std::string moves = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5";
  for (const auto& [result, meaning] : {std::pair{"0,5-0,5", Result::draw},
                                        {"0.5-0.5", Result::draw},
                                        {"1:0", Result::white_wins},
                                        {"0–1", Result::black_wins},
                                        {"1/2-0", Result::unknown},
                                        {"0-1/2", Result::unknown}}) {
    for (const char* gap : {" ", ""}) {
      const Game game = game_of(moves + gap + result);
      EXPECT_EQ(std::tuple(game.plies, game.truncated, game.header.result), std::tuple(6, false, meaning))
          << result;
    }
  }
  EXPECT_EQ(game_of("[Result \"0-0\"]\n" + moves + " 0-0").plies, 6);
  EXPECT_EQ(game_of("[Result \"0-0\"]\n" + moves + " 4. 0-0 0-0").plies, 7);
  EXPECT_EQ(game_of("[Result \"*\"]\n" + moves + " 4. 0-0").plies, 7);
  EXPECT_EQ(header_with("Result", "+/-").result, Result::white_wins);
}

TEST(PgnHeader, ReadsDatesInWordsAndKnowsTheCalendar) {
  for (const auto& [written, date] : {std::pair{"9 March 2024", "2024-03-09"},
                                      {"Mar 9th, 2024", "2024-03-09"},
                                      {"2024-Sep-01", "2024-09-01"},
                                      {"March 2024", "2024-03"},
                                      {"2023.02.30", "2023-02"},
                                      {"2023.02.29", "2023-02"},
                                      {"2024.02.29", "2024-02-29"},
                                      {"2024.04.31", "2024-04"}}) {
    EXPECT_EQ(date_text(header_with("Date", written).time), date);
  }
}

TEST(PgnHeader, ReadsRatingsWithSuffixes) {
  for (const auto& [written, rating] :
       {std::pair{"1500?", 1500}, {"2105F", 2105}, {"(1834)", 1834}, {"1431.0", 1431}, {"unrated", 0}})
    EXPECT_EQ(header_with("WhiteElo", written).white_elo, rating);
}

TEST(PgnHeader, ReadsTheTimeControlsOfBroadcasts) {
  for (const auto& [written, speed] : {std::pair{"90 min + 30 sec", Speed::classical},
                                       {"90+30", Speed::classical},
                                       {"40/5400+30:1800+30", Speed::classical},
                                       {"15'+10''", Speed::rapid},
                                       {"3+2", Speed::blitz}}) {
    EXPECT_EQ(header_with("TimeControl", written, "[BroadcastName \"Open\"]\n").speed, speed) << written;
  }
  EXPECT_EQ(header_with("TimeControl", "60+0").speed, Speed::bullet);
}

TEST(PgnHeader, ACoachGameIsNotTheDailyGameOfItsNumber) {
  const std::string link = "https://www.chess.com/game/daily/123";
  EXPECT_NE(header_with("Link", link, "[Event \"Play vs Coach\"]\n").url, header_with("Link", link).url);
}

TEST(PgnHeader, TellsHowAGameEnded) {
  const auto ending = [](const std::string& termination, const std::string& moves) {
    return to_string(game_of("[Termination \"" + termination + "\"]\n" + moves).header.ending);
  };
  const std::string shuffle = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 ";
  EXPECT_EQ(ending("", "1. f3 e5 2. g4 Qh4# 0-1"), "mate");
  EXPECT_EQ(ending("", "[FEN \"k7/8/8/1Q6/8/8/8/K7 w\"] 1. Qb6 *"), "stalemate");
  EXPECT_EQ(ending("", "[FEN \"k7/8/8/8/8/8/r7/KN6 w\"] 1. Kxa2 1/2-1/2"), "material");
  EXPECT_EQ(ending("", "[FEN \"k7/8/8/8/8/8/8/KR6 w - - 99 80\"] 80. Ka2 1/2-1/2"), "fifty-moves");
  EXPECT_EQ(ending("Normal", shuffle + "1/2-1/2"), "repetition");
  EXPECT_EQ(ending("Normal", "1. e4 1/2-1/2"), "agreement");
  EXPECT_EQ(ending("Normal", "1. e4 1-0"), "resignation");
  EXPECT_EQ(ending("", "1. e4 1-0"), "");
  EXPECT_EQ(ending("Time forfeit", shuffle + "1/2-1/2"), "time");
  EXPECT_EQ(ending("Game drawn by timeout vs insufficient material", "1. e4 1/2-1/2"), "time");
  EXPECT_EQ(ending("timelord50 won by resignation", "1. e4 1-0"), "resignation");
  EXPECT_EQ(ending("ann won - game abandoned", "1. e4 1-0"), "abandoned");
}

TEST(PgnWriter, WritesExportFormat) {
  std::string pgn = "[Result \"*\"]\n\n1. e4 {";
  for (int word = 0; word < 60; ++word) pgn += "a long remark ";
  pgn +=
      "[%clk 0:01:00]} e5 (1...c5 2.Nf3 d6 3.d4 cxd4 4.Nxd4 Nf6 5.Nc3 a6 6.Be3 e5 7.Nb3 Be6 8.f3 h5 9.Qd2) "
      "0,5-0,5";
  const std::string written = tidy_pgn(pgn, game_of(pgn));
  for (const std::string_view line : split(written, '\n')) EXPECT_LT(line.size(), 80) << line;
  EXPECT_THAT(written, HasSubstr("[Result \"1/2-1/2\"]"));
  EXPECT_TRUE(trim(written).ends_with("1/2-1/2"));
  EXPECT_TRUE(says_all_of(written, pgn));
}

}  // namespace

}  // namespace dejaboard::engine
