#include "notation/diagram.hpp"
#include "notation/ppn.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

const std::string seven_unknown_ranks = "/????????/????????/????????/????????/????????/????????/????????";

std::string error_for(const std::string& text) {
  return error_of([&] { parse_sketch(text); });
}

TEST(Ppn, EachSymbolAllowsWhatItSays) {
  const Pattern pattern = parse_ppn("?-Oo0n[QR][^Pp]" + seven_unknown_ranks);
  const auto allowed = [&](int file) {
    std::string letters;
    for (const Piece piece : {Piece::none, Piece::white_pawn, Piece::white_rook, Piece::black_knight}) {
      letters += pattern[Square(file, 7)].contains(piece) ? 'y' : '.';
    }
    return letters;
  };
  EXPECT_THAT((std::array{allowed(0), allowed(1), allowed(2), allowed(3), allowed(4), allowed(5), allowed(6),
                          allowed(7)}),
              ElementsAre("yyyy", "y...", ".yy.", "...y", ".yyy", "...y", "..y.", "y.yy"));
}

TEST(Ppn, EverySetSurvivesBeingWritten) {
  for (unsigned bits = 1; bits < 1U << content_count; ++bits) {
    const std::string text = to_ppn(PieceSet::from_bits(bits));
    std::string_view rest = text;
    ASSERT_EQ(take_ppn_symbol(rest).bits(), bits) << text;
  }
}

TEST(Sketch, AnErrorPointsAtTheRankAndTheSymbol) {
  EXPECT_THAT(error_for("??x?????" + seven_unknown_ranks), HasSubstr("rank 8 (??x?????), square c8: 'x'"));
  EXPECT_THAT(error_for("???????" + seven_unknown_ranks), HasSubstr("rank 8 (???????) has 7 squares, not 8"));
  EXPECT_THAT(error_for("[QR???????" + seven_unknown_ranks), HasSubstr("no ']' closes"));
  EXPECT_THAT(error_for("????????/????????"), HasSubstr("this has 2"));
  EXPECT_THAT(error_for("8/8/8/8/8/8/7/8"), HasSubstr("rank 2 (7) adds up to 7"));
  EXPECT_THAT(error_for("8/8/8/8/8/8/7é/8"), HasSubstr("rank 2 (7é): 'é'"));
}

TEST(Sketch, OnlyAFullFenFixesTheTurn) {
  EXPECT_EQ(parse_sketch("k7/8/8/8/8/8/8/K7").turn, std::nullopt);
  EXPECT_EQ(parse_sketch("k7/8/8/8/8/8/8/K7 b - - 0 1").turn, Color::black);
  EXPECT_EQ(parse_sketch("k7/8/8/8/8/8/8/K7").constrained().count(), 64);
  EXPECT_EQ(parse_sketch("k7/8/8/8/8/8/8/K7", true).constrained().count(), 2);
}

TEST(PieceList, SaysTheSameAsPpn) {
  EXPECT_EQ(parse_sketch("-a8, Ob8 oc8 0d8,be8 [QR]f8 !Pg8 !p@g8 ?h8"),
            parse_sketch("-Oo0b[QR][^Pp]?" + seven_unknown_ranks));
}

TEST(PieceList, ReadsZonesAndTheirOpposites) {
  const Sketch sketch = parse_sketch("R@d b@7 Q@h8:g7 !P@c");
  EXPECT_THAT(sketch.zones,
              ElementsAre(Zone{PieceSet(Piece::white_rook), Bitboard::file(3)},
                          Zone{PieceSet(Piece::black_bishop), Bitboard::rank(6)},
                          Zone{PieceSet(Piece::white_queen), Bitboard(std::uint64_t{0xc0c0} << 48)}));
  EXPECT_EQ(sketch.pattern.constrained(), Bitboard::file(2));
  EXPECT_EQ(sketch.pattern[Square(2, 4)], ~PieceSet(Piece::white_pawn));
}

TEST(PieceList, RejectsWhatIsUnclear) {
  EXPECT_THAT(error_for("Nf7 b4"),
              HasSubstr("'b4': a square needs its piece; write Pb4 for a white pawn or pb4"));
  EXPECT_THAT(error_for("Nf7 Bf7"), HasSubstr("nothing that f7 could hold"));
  EXPECT_THAT(error_for("R@i"), HasSubstr("'R@i': a zone is"));
  EXPECT_THAT(error_for("Nf9"), HasSubstr("'Nf9': a square such as"));
}

TEST(Sketch, APastedBoardReadsAsATypedOne) {
  const std::string board = "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R";
  const std::string escaped = "rnbqkbnr%2Fpp1ppppp%2F8%2F2p5%2F4P3%2F5N2%2FPPPP1PPP%2FRNBQKB1R";
  const Sketch typed = parse_sketch(board + " b KQkq - 1 2");
  for (const std::string& pasted : std::vector<std::string>{
           board + "_b_KQkq_-_1_2",
           board + "\u00a0b\u00a0KQkq\u202f-\u00a01\u00a02\u200b",
           "FEN: " + board + " b KQkq - 1 2",
           "fen=“" + board + " b”\n",
           "\"FEN " + board + " b\"",
           "[FEN \"" + board + " b KQkq - 1 2\"]",
           "https://lichess.org/analysis/" + board + "_b_KQkq_-_1_2?color=white#0",
           "lichess.org/analysis/standard/" + board + "%20b%20KQkq",
           "https://lichess.org/editor/" + board + "_b_KQkq_-_1_2",
           "https://lichess.org/editor?color=black&fen=" + board + "+b+KQkq+-+1+2",
           "https://lichess.org/analysis/pgn/e4_c5+Nf3",
           "https://www.chess.com/analysis?fen=" + escaped + "+b+KQkq+-+1+2&flip=false",
           "https://www.chess.com/practice/custom?color=white&fen=" + board + "%20b%20KQkq%20-%201%202",
           "https://www.chess.com/explorer?moveList=e4+c5+Nf3&ply=3",
           "♜♞♝♛♚♝♞♜/♟♟1♟♟♟♟♟\ufe0e/8/2♟5/4♙3/5♘2/♙♙♙♙1♙♙♙/♖♘♗♕♔♗1♖ b",
           "1 e4 c5 2 Nf3",
           "1\u00a0e4 c5 2\u00a0♞f3",
       }) {
    EXPECT_EQ(parse_sketch(pasted), typed) << pasted;
  }
  EXPECT_EQ(parse_sketch("♗c4\u00a0♝c5 ♖@7"), parse_sketch("Bc4 bc5 R@7"));
}

TEST(Sketch, AnAddressWithoutABoardSaysWhatToDo) {
  EXPECT_THAT(error_for("https://lichess.org/abcdEFGH/black#31"),
              HasSubstr("dejaboard show https://lichess.org/abcdEFGH"));
  EXPECT_THAT(error_for("https://www.chess.com/analysis/game/live/7?tab=analysis"),
              HasSubstr("dejaboard show"));
  EXPECT_THAT(error_for("https://lichess.org/analysis"), HasSubstr("holds no board"));
  EXPECT_THAT(error_for("https://lichess.org/analysis/chess960"), HasSubstr("holds no board"));
  EXPECT_THAT(error_for("https://www.chess.com/analysis?fen=8%2F8%2"), HasSubstr("this has 2"));
}

TEST(Sketch, MovesStandForThePositionTheyReach) {
  EXPECT_EQ(parse_sketch("1.e4 c5 2.Nf3"),
            parse_sketch("rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b"));
  EXPECT_EQ(error_for("1.e4 c5 2.Nf4"), "2.Nf4 is illegal");
}

}  // namespace
}  // namespace dejaboard::engine
