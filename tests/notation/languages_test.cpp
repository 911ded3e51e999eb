// Other languages' piece letters, and the standard spelling in which games are exported.
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "notation/pgn/reader.hpp"
#include "notation/pgn/statements.hpp"
#include "notation/pgn/writer.hpp"
#include "notation/piece_letters.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

/// English movetext with the given letters for the king, queen, rook, bishop and knight.
std::string with_letters(std::string_view moves, std::string_view letters) {
  std::string translated;
  for (const char c : moves) {
    const std::size_t piece = std::string_view("KQRBN").find(c);
    translated += piece == std::string_view::npos ? std::string{c} : std::string(split_words(letters)[piece]);
  }
  return translated;
}

/// The exported moves on one line. It also checks that importing them again would add nothing.
std::string exported_moves(const std::string& pgn) {
  const Game game = game_of(pgn);
  const std::string written = tidy_pgn(pgn, game);
  const Game again = game_of(written);
  EXPECT_EQ(again.steps, game.steps) << written;
  EXPECT_EQ(again.id, game.id) << written;
  EXPECT_LE(again.notes, game.notes) << written;
  EXPECT_TRUE(says_all_of(written, tidy_pgn(written, again))) << written;
  std::string moves(trim(std::string_view(written).substr(written.find("\n\n"))));
  replace_all(moves, "\n", " ");
  return moves;
}

std::string warning_for(std::string_view pgn) {
  return read_pgn_game(pgn).problem.value_or(RecordProblem()).message;
}

TEST(PieceLetters, AGameIsReadAndExportedAlikeInEveryLanguage) {
  const std::string moves =
      "1. e4 Nf6 2. e5 d5 3. exd6 e6 4. dxc7 Be7 5. cxb8=Q (5. cxd8=N Kxd8 (5... Bxd8)) 5... Rxb8 6. Ke2 Qc7 "
      "7. Nf3 O-O *";
  for (const char* letters : {"K D T L S", "K D T L P", "R D T F C", "R D T A C", "R D T B C", "R D T N C",
                              "K H W G S", "K D V S J", "K V B F H", "K D T L R", "K D H B R", "Ş V K F A",
                              "Кр Ф Л С К", "Kp Ф Л C K", "Кр Ф Т С К", "Ρ Β Π Α Ι", "♔ ♕ ♖ ♗ ♘"}) {
    const std::string pgn = with_letters(moves, letters);
    EXPECT_EQ(game_of(pgn), game_of(moves)) << pgn;
    EXPECT_EQ(exported_moves(pgn), moves) << pgn;
  }
}

TEST(PieceLetters, NoRandomGameIsMisread) {
  Random random(5);
  int whole = 0;
  for (int round = 0; round < 300; ++round) {
    const std::string pgn = random_pgn(random, 20 + random.below(100));
    const Game game = game_of(pgn);
    const Language& language = languages()[1 + random.below(static_cast<int>(languages().size()) - 1)];
    std::string letters;
    for (const std::string_view ways : language.letters)
      letters.append(ways.substr(0, ways.find('|'))) += ' ';
    const std::size_t moves = pgn.rfind(']');
    if (contains(pgn.substr(moves), '@')) continue;
    const Game read = game_of(pgn.substr(0, moves) + with_letters(pgn.substr(moves), letters));
    ASSERT_TRUE(read.truncated || read.steps == game.steps) << language.name << "\n" << pgn;
    whole += static_cast<int>(!read.truncated);
  }
  EXPECT_GT(whole, 200);
}

TEST(PieceLetters, PIsAKnightUnlessTheGameIsEnglish) {
  EXPECT_EQ(exported_moves("1. e4 e5 2. Pf3 Pc6 *"), "1. e4 e5 2. Nf3 Nc6 *");
  EXPECT_EQ(exported_moves("1. Pe4 Pe5 2. Pf3 Nc6 *"), "1. e4 e5 2. f3 Nc6 *");
  EXPECT_EQ(exported_moves("1. e4 e5 (1... Pf6) *"), "1. e4 e5 (1... Nf6) *");
  EXPECT_THAT(warning_for("1. Pf3 Pf6 *"), HasSubstr("1.Pf3 could be f3 in English or Nf3 in Dutch"));
}

TEST(PieceLetters, RIsTheKingInAFrenchPawnEndingButNotInAnEnglishSlip) {
  EXPECT_EQ(exported_moves("[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]\n1. Rd2 Rd7 2. e4 *"),
            "1. Kd2 Kd7 2. e4 *");
  EXPECT_EQ(warning_for("1. e4 e5 2. Re2 *"), "2.Re2 is illegal");
  EXPECT_EQ(warning_for("1. a4 a5 2. Ka3 Ka6 *"), "2.Ka3 is illegal");
}

TEST(PieceLetters, AGameThatTwoLanguagesReadDifferentlyStopsThere) {
  const std::string pgn = "1. e4 e5 2. Df3 d6 3. Se2 a6 *";
  EXPECT_THAT(warning_for(pgn), HasSubstr("3.Se2 could be Ne2 in German or Be2 in Czech"));
  EXPECT_EQ(game_of(pgn).plies, 4);
  EXPECT_EQ(exported_moves(pgn), pgn);
  EXPECT_EQ(exported_moves("1. e4 e5 2. Se2 (2. Sf3) *"), "1. e4 e5 2. Ne2 (2. Nf3) *");
}

TEST(PieceLetters, AFaultyGameIsKeptUpToItsFault) {
  const std::string pgn = "1. e4 e5 2. Pf3 Pc6 3. Lb6 Pf6 *";
  EXPECT_EQ(warning_for(pgn), "3.Bb6 is illegal, reading Lb6 as Dutch");
  EXPECT_EQ(game_of(pgn).steps, game_of("1. e4 e5 2. Nf3 Nc6").steps);
  EXPECT_EQ(exported_moves(pgn), "1. e4 e5 2. Nf3 Nc6 3. Bb6 Nf6 *");
  EXPECT_THAT(warning_for("1. e4 e5 2. Nf3 Nc6 3. Lb5 *"),
              HasSubstr("3.Lb5 has a piece letter that is not English"));
}

TEST(PgnExport, IsInStandardSpelling) {
  for (const auto& [pgn, moves] : std::initializer_list<std::pair<std::string, std::string>>{
           {"1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. d3 (4. 0-0 0–0) *",
            "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. d3 (4. O-O O-O) *"},
           {"1. e4 e5 2. Nf3 (2. Lc4 Sf6) *", "1. e4 e5 2. Nf3 (2. Bc4 Nf6) *"},
           {"1. e4 (1. ♘f6 0-0) *", "1. e4 (1. Nf6 O-O) *"},
           {"1. e4 {a} e5 (c5 Nf3) (...e6) 2. {b} Nf3 $1 Nc6 *",
            "1. e4 {a} 1... e5 (1... c5 2. Nf3) (1... e6) {b} 2. Nf3 $1 Nc6 *"},
           {"1. e4 1. ... e5, 2 Nf3 2…Nc6) *", "1. e4 1... e5 2. Nf3 2...Nc6 *"},
           {"1. e4 ± e5!+- 2. Nf3 !? (or 2. f4= 1-0) *",
            "1. e4 $16 e5! $18 2. Nf3 $5 ({or} 2. f4 $10 {1-0}) *"},
           {"1. e4 e5 (--- d4) *", "1. e4 e5 (1... -- 2. d4) *"},
           {"1. e4 [%clk 0:01:00] e5 *", "1. e4 {[%clk 0:01:00]} 1... e5 *"},
           {"1. e4 {open e5 2. Nf3 {next} Nc6 3. Bb5 *", "1. e4 {open e5 2. Nf3 {next} Nc6 3. Bb5 *"},
           {"[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]\n50. Kd2 {a} Kd7 *", "50. Kd2 {a} 50... Kd7 *"},
       }) {
    EXPECT_EQ(exported_moves(pgn), moves);
  }
}

}  // namespace
}  // namespace dejaboard::engine
