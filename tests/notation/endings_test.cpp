#include "notation/endings.hpp"

#include <initializer_list>
#include <string>
#include <string_view>

#include "notation/pgn/reader.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

std::string_view ending_in(const std::string& pgn) {
  EXPECT_EQ(read_pgn_game(pgn, ReadingPath::plain).game, game_of(pgn)) << pgn;
  return to_string(game_of(pgn).header.ending);
}

void expect_tags(std::string_view ending, const char* result, std::initializer_list<std::string> texts) {
  for (const std::string& text : texts) {
    EXPECT_EQ(ending_in("[White \"time_lord\"][Black \"Mate, Tim\"][Termination \"" + text + "\"]\n1. e4 " +
                        result),
              ending)
        << text;
  }
}

void expect_comments(std::string_view ending, const char* result, std::initializer_list<std::string> texts) {
  for (const std::string& text : texts)
    EXPECT_EQ(ending_in("1. e4 e5 {" + text + "} " + result), ending) << text;
}

TEST(Endings, AreReadFromTheTagInManyLanguages) {
  expect_tags("resignation", "1-0",
              {"ann ha ganado por abandono", "ann a gagné par abandon", "ann gewinnt durch Aufgabe",
               "ann venceu por desistência", "ann ha vinto per abbandono", "ann выиграл (соперник сдался)"});
  expect_tags("time", "1-0",
              {"ann ha ganado por tiempo", "ann a gagné au temps", "ann gewinnt durch Zeitüberschreitung",
               "ann выиграл по времени"});
  expect_tags("abandoned", "1-0",
              {"ann a gagné - partie abandonnée", "ann ha ganado - partida abandonada", "Abandoned"});
  expect_tags("agreement", "1/2-1/2", {"Tablas por mutuo acuerdo", "Nulle par accord mutuel"});
  expect_tags("repetition", "1/2-1/2", {"Remis durch Stellungswiederholung", "Empate por repetição"});
  expect_tags("fifty-moves", "1/2-1/2", {"Game drawn by 50-move rule"});
  expect_tags("time", "1/2-1/2", {"Tablas por material insuficiente contra tiempo agotado"});
}

TEST(Endings, AreNotReadOutOfNames) {
  expect_tags("resignation", "1-0",
              {"time_lord wins by Resignation", "Mate, Tim resigned", "Victoire de time_lord par abandon",
               "old-time gewinnt durch Aufgabe"});
  expect_tags("", "1-0", {"teammate won", "time_lord won by the king reaching the hill", "Mate, Tim lost"});
}

TEST(Endings, AreReadFromAClosingComment) {
  expect_comments("resignation", "1-0",
                  {"Black resigns", "Black resigned, as there is no time to stop mate.", "Schwarz gab auf",
                   "[%clk 0:00:09] Black resigns."});
  expect_comments("time", "1-0",
                  {"Black forfeits on time", "White wins on time.", "Zeit", "1-0 (time)",
                   "Schwarz überschritt die Zeit"});
  expect_comments("agreement", "1/2-1/2", {"Game drawn by mutual agreement"});
  expect_comments("abandoned", "1-0", {"Black left the game."});
  EXPECT_EQ(ending_in("1. e4 e5 1-0 {Black resigns}"), "resignation");
  EXPECT_EQ(ending_in("1. e4 e5 {Bad.} {Black resigns.} (1... c5 {White lost on time}) 1-0"), "resignation");
  EXPECT_EQ(ending_in("[Event \"A\"]\n\n1. e4 { [%clk 0:05:00] } 1... e5 { [%clk 0:05:00] Black resigns. } "
                      "1-0\n\n\n\n\n\n"),
            "resignation");
}

TEST(Endings, AreNotReadFromAnAnnotatorsProse) {
  expect_comments("", "1-0",
                  {"and mate follows", "mate", "Black has no time to defend", "White wins material",
                   "Black should have resigned", "Avoids a repetition", "time trouble"});
  expect_comments("", "*", {"Black resigns"});
  EXPECT_EQ(ending_in("1. e4 {Black resigns} e5 2. Nf3 Nc6 3. Bb5 a6 1-0"), "");
}

TEST(Endings, APositionRepeatsOnlyWithTheSameRights) {
  const std::string kings = "1. e4 e5 2. Ke2 Ke7 3. Ke1 Ke8 4. Ke2 Ke7 5. Ke1 Ke8 ";
  EXPECT_EQ(ending_in(kings + "1/2-1/2"), "");
  EXPECT_EQ(ending_in(kings + "6. Ke2 Ke7 1/2-1/2"), "repetition");
  const std::string knights = " 3. Nf3 Nf6 4. Ng1 Ng8 5. Nf3 Nf6 6. Ng1 Ng8 1/2-1/2";
  EXPECT_EQ(ending_in("1. e4 a6 2. e5 d5" + knights), "");
  EXPECT_EQ(ending_in("1. e4 a6 2. e5 h5" + knights), "repetition");
}

}  // namespace
}  // namespace dejaboard::engine
