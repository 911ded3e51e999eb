// Reading a record's variations and the notes of its moves.
#include "notation/pgn/tree.hpp"

#include <fmt/format.h>

#include <string>
#include <vector>

#include "notation/pgn/comments.hpp"
#include "notation/pgn/notes.hpp"
#include "notation/record.hpp"
#include "notation/san.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

ReadGame read_tree(const std::string& pgn) { return read_record({RecordKind::pgn, pgn}); }

/// Each variation's moves from the game's start.
std::vector<std::string> lines_of(const std::string& pgn) {
  const ReadGame read = read_tree(pgn);
  std::vector<std::string> lines;
  for (std::size_t number = 1; number <= read.annotations.variations.size(); ++number) {
    const std::vector<Step> all =
        steps_of_line(read.game.value(), read.annotations.variations, static_cast<LineNumber>(number));
    Position position = read.game.value().start();
    std::vector<std::string> moves;
    std::span<const Step> steps = all;
    while (const std::optional<Move> move = take_move(position, steps)) {
      moves.push_back(to_san(position, *move));
      position.play(*move);
    }
    lines.push_back(fmt::to_string(fmt::join(moves, " ")));
  }
  return lines;
}

std::vector<MoveNotes> main_notes_of(const std::string& pgn) {
  const ReadGame read = read_tree(pgn);
  return decode_notes(read.annotations.notes, read.game.value().plies);
}

std::vector<std::string> warnings_of(const std::string& pgn) {
  std::vector<std::string> messages;
  for (const RecordProblem& problem : read_tree(pgn).variation_problems) messages.push_back(problem.message);
  return messages;
}

std::string repeated(const std::string& text, std::size_t times) {
  std::string whole;
  for (std::size_t i = 0; i < times; ++i) whole += text;
  return whole;
}

TEST(Tree, AVariationReplacesTheMoveBeforeIt) {
  EXPECT_THAT(lines_of("1. e4 e5 (1... c5 (1... e6) 2. Nf3 (2. c3 d5) d6) (1... d5) 2. Nf3 *"),
              ElementsAre("e4 c5 Nf3 d6", "e4 e6", "e4 c5 c3 d5", "e4 d5"));
  EXPECT_THAT(lines_of("(1. d4 d5) 1. e4 e5 ((1... c5) 1... e6) *"), ElementsAre("d4 d5", "e4 c5", "e4 e6"));
}

TEST(Tree, NullMovesWorkInEachSpelling) {
  for (const std::string pass : {"--", "Z0", "0000", "---"})
    EXPECT_THAT(lines_of("1. e4 e5 (1... " + pass + " 2. d4) *"), ElementsAre("e4 -- d4")) << pass;
}

TEST(Tree, VariationsMayHaveAnotherLanguagesLetters) {
  EXPECT_THAT(lines_of("1. e4 e5 2. Nf3 (2. Lc4 Sf6 3. Dh5) *"), ElementsAre("e4 e5 Bc4 Nf6 Qh5"));
}

TEST(Tree, AnIllegalMoveEndsOnlyItsOwnLine) {
  const std::string pgn = "1. e4 e5 (1... c5 2. Ke3 (2. Nc3) d6 (2... e6)) (1... Ke7) (1... e6) 2. Nf3 *";
  EXPECT_THAT(lines_of(pgn), ElementsAre("e4 c5", "e4 c5 Nc3", "e4 e6"));
  EXPECT_THAT(warnings_of(pgn), ElementsAre(HasSubstr("2.Ke3 is illegal"), HasSubstr("1...Ke7 is illegal")));
  EXPECT_EQ(read_tree(pgn).game.value().plies, 3);
  EXPECT_FALSE(read_tree(pgn).problem);
}

TEST(Tree, NotesBelongToTheMoveBeforeThem) {
  const std::vector<MoveNotes> notes = main_notes_of(
      "{Start} 1. e4!? $14 {One\n [%cbm two] [%cal Ge2e4,Rd1h5][%csl Bd5]\n\nthree} e5+- (a blunder) 2. Nf3 "
      "?? "
      "{Dejaboard match} ; to the line's end\n*");
  EXPECT_EQ(notes[0].comment, "Start");
  EXPECT_EQ(notes[1].comment, "One two\nthree");
  EXPECT_THAT(notes[1].nags, ElementsAre(5, 14));
  EXPECT_THAT(notes[1].arrows, ElementsAre(DrawnArrow{'G', {4, 1}, {4, 3}}, DrawnArrow{'R', {3, 0}, {7, 4}},
                                           DrawnArrow{'B', {3, 4}, {3, 4}}));
  EXPECT_EQ(notes[2], (MoveNotes{.nags = {18}, .comment = "a blunder"}));
  EXPECT_EQ(notes[3], (MoveNotes{.nags = {4}, .comment = "to the line's end"}));
  EXPECT_EQ(sign_of(16) + sign_of(165), "±$165");
}

TEST(Tree, AClockIsReadToATenthOfASecond) {
  EXPECT_EQ(clock_in("[%clk 0:02:59.9]"), 1799);
  EXPECT_EQ(clock_in("[%eval 0.1] [%clk\n101:00:00] x"), 3'636'000);
  EXPECT_EQ(clock_in("[%clk 1:05]"), 650);
  for (const char* other :
       {"[%emt 0:00:05]", "[%clk 5]", "[%clk -0:00:01]", "[%clk 99999999999:00:00]", "[%clk 0:01"})
    EXPECT_EQ(clock_in(other), no_clock) << other;
}

TEST(Tree, TheClocksOfChessComsDailyGamesAreNotTrusted) {
  const std::string moves = "[TimeControl \"1/86400\"]\n\n1. e4 {[%clk 0:00:03.3]} *";
  EXPECT_EQ(main_notes_of("[Link \"https://www.chess.com/game/daily/5\"]\n" + moves)[1].clock, no_clock);
  EXPECT_EQ(main_notes_of(moves)[1].clock, 33);
}

TEST(Tree, ClocksThatAreReadWithTheMainLineAreThoseOfTheWholeTree) {
  Random random(45);
  for (int round = 0; round < 300; ++round) {
    std::string pgn = "[Event \"a\"]\n\n";
    const int odds = random.pick({3, 40});
    for (int ply = 0, plies = 1 + random.below(30); ply < plies; ++ply) {
      const std::string clock =
          fmt::format("[%clk {}:{:02}:{:02}", random.one_in(odds) ? 9 : 0, random.below(3), random.below(60));
      const std::string odd =
          random.pick<std::string>({"", "{" + clock + ".4]} ", "{ [%eval 0.2] " + clock + "] } ",
                                    clock + "] ", "{ " + clock + "] } { [%clk 0:00:01] } "});
      pgn += fmt::format("{}{} {} {}", ply / 2 + 1, ply % 2 == 0 ? "." : "...",
                         std::array{"Nf3", "Nf6", "Ng1", "Ng8"}.at(ply % 4),
                         random.one_in(odds) ? odd : "{ " + clock + "] } ");
    }
    pgn += "*";
    const ReadGame read = read_tree(pgn);
    std::vector<RecordProblem> problems;
    ASSERT_EQ(read.annotations, read_annotations(pgn, read.game.value(), english(), problems)) << pgn;
  }
}

TEST(Tree, VariationsPastALimitAreLeftOutWithOneWarning) {
  const ReadGame wide = read_tree("1. e4 " + repeated("(d4) ", most_variations + 5) + "e5 *");
  EXPECT_EQ(wide.annotations.variations.size(), most_variations);
  EXPECT_EQ(wide.game.value().plies, 2);
  ASSERT_EQ(wide.variation_problems.size(), 1);
  EXPECT_THAT(wide.variation_problems[0].message, HasSubstr("up to 60,000 variations"));

  EXPECT_THAT(warnings_of(repeated("Nf3 (a3) Nf6 (a6) Ng1 (a3) Ng8 (a6) ", 800) + "*"),
              ElementsAre(HasSubstr("up to 4,000,000 half-moves")));
  const std::string deep =
      "1. e4 " + repeated("(d4 ", deepest_variation + 5) + repeated(")", deepest_variation + 5) + " (c4) *";
  EXPECT_THAT(warnings_of(deep), ElementsAre(HasSubstr("up to 1,000 deep")));
  EXPECT_EQ(lines_of(deep).back(), "c4");
}

}  // namespace
}  // namespace dejaboard::engine
