#include "notation/openings.hpp"

#include <algorithm>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "notation/game_terms.hpp"
#include "notation/pgn/lean.hpp"
#include "notation/san.hpp"
#include "segment/copy.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

/// `B90 Sicilian Defense: Najdorf Variation`.
std::string code_and_opening(const std::string& pgn) {
  const GameHeader header = game_of(pgn + " *").header;
  return std::string(trim(to_string(header.eco) + " " + std::string(header.opening.by_moves())));
}

/// Calls `visit` with each line of the built-in book and a game that has played it.
void for_each_book_line(const std::function<void(const OpeningBook::Line&, const Game&)>& visit) {
  std::vector<std::pair<Game, Position>> stems(1);
  for (const OpeningBook::Line& line : OpeningBook::built_in().lines()) {
    ASSERT_LT(line.depth, stems.size()) << "indented too far: " << line.moves;
    stems.resize(line.depth + 1);
    auto [game, position] = stems.back();
    for (const std::string_view word : split_words(line.moves)) {
      const ParsedMove parsed = parse_san(position, word);
      ASSERT_TRUE(parsed.ok()) << line.moves;
      append_steps(position, parsed.move, game.steps);
      position.play(parsed.move);
      ++game.plies;
    }
    visit(line, game);
    stems.emplace_back(std::move(game), position);
  }
}

TEST(OpeningBook, EveryCodeAndEveryLabelIsGivenToTheGameThatPlaysItsLine) {
  const OpeningBook& book = OpeningBook::built_in();
  const auto positions = std::make_unique<OpeningPositions>(book);
  std::set<Eco> codes;
  for_each_book_line([&](const OpeningBook::Line& line, const Game& game) {
    const OpeningLabel label = positions->label_of(game);
    codes.insert(label.eco);
    const bool is_merged = std::any_of(book.mergers().begin(), book.mergers().end(), [&](const auto& merger) {
      return label.opening == merger.both && book.is_within(line.opening, merger.second);
    });
    EXPECT_TRUE(!line.is_labelled || (label.eco == line.eco && (label.opening == line.opening || is_merged)))
        << line.moves << " is " << to_string(line.eco) << " " << book.name(line.opening)
        << ", but an earlier line calls its position " << to_string(label.eco) << " "
        << book.name(label.opening);
  });
  EXPECT_EQ(codes.size(), 500);
  EXPECT_FALSE(codes.contains(Eco()));
}

TEST(OpeningBook, IndentationAndGroupsSayWhatIsPartOfWhat) {
  const OpeningBook book(
      "Wide > Other\n"
      "e4 = B00 Wide\n"
      " e5 = : First\n"
      "  Nf3 = C40 : Second\n"
      "   Nc6 = , Third\n"
      "  f4 = Wide: Apart\n"
      " c5 = Other\n");
  const auto parent = [&](const char* name) { return book.name(book.parent(book.find(name))); };
  EXPECT_EQ(parent("Wide: Second, Third"), "Wide: Second");
  EXPECT_EQ(parent("Wide: Second"), "Wide: First");
  EXPECT_EQ(parent("Wide: Apart"), "Wide");
  EXPECT_EQ(parent("Other"), "Wide");
  EXPECT_TRUE(book.is_family(book.find("Other")));
  EXPECT_EQ(to_string(book.lines()[3].eco), "C40");
  EXPECT_EQ(to_string(book.lines()[4].eco), "B00");
  EXPECT_THAT(error_of([] { std::make_unique<OpeningPositions>(OpeningBook("e5 = A00 Wrong")); }),
              HasSubstr("illegal move: e5"));
}

TEST(Openings, TheMovesMayComeInAnyOrder) {
  EXPECT_EQ(code_and_opening("1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 6. Nb3"),
            "B90 Sicilian Defense: Najdorf Variation");
  EXPECT_EQ(code_and_opening("1. Nf3 Nf6 2. c4 e6 3. Nc3 Bb4 4. d4"),
            "E21 Nimzo-Indian Defense: Three Knights Variation");
  EXPECT_EQ(code_and_opening("1. Nf3 Nc6 2. e4 d6 3. d4 e5 4. Bb5"), "C62 Ruy Lopez: Steinitz Defense");
  EXPECT_EQ(code_and_opening("1. c4 g6 2. e4 Bg7 3. d4 d6 4. Nc3 Nf6 5. f3"),
            "E80 King's Indian Defense: Sämisch Variation");
  EXPECT_EQ(code_and_opening("1. d4 e6 2. e4 d5 3. e5"), "C02 French Defense: Advance Variation");
  EXPECT_EQ(code_and_opening(""), "");
}

TEST(Openings, ANajdorfStaysANajdorfWhenItBecomesAScheveningen) {
  const std::string open = "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 ";
  EXPECT_EQ(code_and_opening(open + "a6 6. Be2 e6 7. O-O Be7"),
            "B84 Sicilian Defense: Najdorf Variation, Scheveningen Setup");
  EXPECT_EQ(code_and_opening(open + "e6 6. Be2 a6 7. O-O Be7"),
            "B84 Sicilian Defense: Scheveningen Variation, Classical Variation");
}

TEST(Openings, AGameFromASetUpPositionIsNamedByThePositionsThatItReaches) {
  const auto from = [](const std::string& fen, const std::string& moves) {
    return code_and_opening("[FEN \"" + fen + "\"] " + moves);
  };
  EXPECT_EQ(code_and_opening("[Variant \"From Position\"] 1. e4 c6"), "B10 Caro-Kann Defense");
  const std::string french = "rnbqkbnr/ppp2ppp/4p3/3p4/3PP3/8/PPP2PPP/RNBQKBNR w KQkq - 0 3";
  EXPECT_EQ(from(french, "3. a3 a6"), "C00 French Defense");
  EXPECT_EQ(from(french, "3. Nc3 Bb4"), "C15 French Defense: Winawer Variation");
  // The Winawer after 4.Qd3 b6, which the book lacks.
  EXPECT_EQ(from("rnbqk1nr/p1p2ppp/1p2p3/3p4/1b1PP3/2NQ4/PPP2PPP/R1B1KBNR w KQkq - 0 5", "5. a3"),
            "C15 French Defense: Winawer Variation");
  EXPECT_EQ(from("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1", "1. e4 e5"), "");
  EXPECT_EQ(from("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", "1. e4"), "");
  EXPECT_EQ(code_and_opening("[Variant \"atomic\"] 1. e4"), "");
}

TEST(Openings, AGamesOwnNameAndCodeAreShownAndTheBooksNameIsKeptToo) {
  const GameHeader header = game_of(R"([Opening "Mine"][Variation "own"][ECO "A00"] 1. e4 e6 *)").header;
  EXPECT_EQ(header.opening.shown(), "Mine: own");
  EXPECT_EQ(header.opening.by_moves(), "French Defense");
  EXPECT_EQ(to_string(header.eco), "A00");
  EXPECT_EQ(game_of("1. e4 e6 *").header.opening.shown(), "French Defense");
  EXPECT_EQ(
      game_of(
          "[Opening \"?\"][ECOUrl \"https://www.chess.com/openings/Modern-Defense-with-1-e4-2.d4\"] 1. e4 *")
          .header.opening.tagged(),
      "Modern Defense with 1 e4");
  EXPECT_EQ(opening_in_address("https://www.chess.com/openings/Pirc-Defense...4.Be3-a6"), "Pirc Defense");
}

TEST(Openings, WhatTheBookSaysIsNoPartOfARecordItsDigestOrItsQuality) {
  const std::string pgn = "[White \"Ann\"]\n[ECO \"\"]\n[Opening \"\"]\n\n1. e4 e6 *";
  const Game named = game_of(pgn);
  Game unnamed = named;
  unnamed.header.opening = {};
  unnamed.header.eco = {};
  unnamed.header.eco_is_derived = false;
  std::string lean;
  make_lean(pgn, named, lean);
  EXPECT_EQ(pgn_of_lean(lean, named), pgn_of_lean(lean, unnamed));
  EXPECT_EQ(lean_digest(lean, named), lean_digest(lean, unnamed));
  EXPECT_EQ(quality_of(named), quality_of(unnamed));

  TemporaryLibrary temporary;
  temporary.add("games", pgn);
  EXPECT_EQ(temporary.games().at(0).header, named.header);
}

}  // namespace
}  // namespace dejaboard::engine
