#include "vision/likeliest_board.hpp"

#include "notation/fen.hpp"
#include "notation/ppn.hpp"
#include "notation/symbols.hpp"
#include "support/support.hpp"
#include "vision/orientation.hpp"

namespace dejaboard::engine {
namespace {

/// A picture that plainly shows one board, apart from the squares that are said to look a little like more.
class Looks {
 public:
  explicit Looks(std::string_view fen) {
    const Board board = parse_fen(fen).board;
    for (const Square square : all_squares) {
      looks_[index(square)].fill(-20);
      looks_[index(square)][index(board[square])] = 0;
    }
  }

  Looks& also(std::string_view square, char piece, float log_probability) {
    looks_[index(parse_square(square).value_or(Square()))][piece_letters.find(piece)] = log_probability;
    return *this;
  }
  std::string read() const { return to_ppn(likeliest_board(looks_).choices); }

 private:
  SquareLooks looks_{};
};

std::string ppn_of_fen(std::string_view fen) { return to_ppn(Pattern(parse_fen(fen).board)); }

TEST(LikeliestBoard, TheRulesSettleWhatThePictureLeavesOpen) {
  const std::string expected = ppn_of_fen("4k3/8/8/8/8/8/8/2BQK3");
  EXPECT_EQ(Looks("4k3/8/8/8/8/8/8/2BKK3").also("d1", 'Q', -1).read(), expected);
  EXPECT_EQ(Looks("4q3/8/8/8/8/8/8/2BQK3").also("e8", 'k', -1).read(), expected);
  EXPECT_EQ(Looks("4k3/8/8/8/8/8/8/2PQK3").also("c1", 'B', -2).read(), expected);
}

TEST(LikeliestBoard, AClearPictureOfAnImpossibleBoardIsReadAsItIs) {
  for (const char* fen : {"KKKKKKKK/8/8/8/8/8/8/pppppppp", "1n4n1/8/8/8/8/8/8/1N4N1"})
    EXPECT_EQ(Looks(fen).read(), ppn_of_fen(fen));
}

TEST(LikeliestBoard, DoubtIsKeptAsAChoice) {
  EXPECT_THAT(Looks("4k3/8/8/8/3P4/8/8/4K3").also("d4", 'B', -1).also("d4", 'N', -9).read(),
              HasSubstr("/---[BP]----/"));
  // Neither square could change alone, since there is one king.
  EXPECT_THAT(Looks("4k3/8/8/8/8/8/8/3QK3").also("d1", 'K', -1).also("e1", 'Q', -1).read(),
              HasSubstr("/---[KQ][KQ]---"));
}

TEST(Orientation, BlockedPawnsShowTheWayAndBareKingsHardlyDo) {
  EXPECT_GT(odds_by_pieces(parse_fen("8/5k2/1p4p1/1P3pP1/5P2/4K3/8/8").board), 3);
  EXPECT_LT(odds_by_pieces(parse_fen("8/8/3K4/2P5/1Pp3P1/1p4p1/2k5/8").board), -3);
  EXPECT_LT(std::abs(odds_by_pieces(parse_fen("8/8/2k5/8/8/5K2/8/8").board)), 2);
}

}  // namespace
}  // namespace dejaboard::engine
