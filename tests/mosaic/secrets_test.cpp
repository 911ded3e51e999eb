#include "mosaic/solving/secrets.hpp"

#define ZX_USE_UTF8
#include <ZXing/BitMatrix.h>
#include <ZXing/MultiFormatWriter.h>

#include "mosaic/solving/ring.hpp"
#include "notation/fen.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

TEST(Secrets, ATraitorIsTheOnlyBlackPieceThatMatesWhenWhite) {
  EXPECT_EQ(traitor_in(parse_fen_board("r5k1/5ppp/8/8/8/8/8/8")), Piece::white_rook);
  EXPECT_EQ(traitor_in(parse_fen_board("6rk/5npp/8/8/8/8/8/8")), Piece::white_knight);
  EXPECT_EQ(traitor_in(parse_fen_board("r5k1/5pp1/8/8/8/8/8/8")), std::nullopt) << "the king escapes";
  EXPECT_EQ(traitor_in(parse_fen_board("r2nkb1q/3ppp2/8/8/8/8/8/8")), std::nullopt)
      << "both checks are blocked";
  EXPECT_EQ(traitor_in(parse_fen_board("8/8/8/8/8/8/8/r7")), std::nullopt) << "there is no king";
}

TEST(Secrets, TheAnswerHasEachTraitorOnItsBlocksSquare) {
  std::vector<MosaicTile> tiles;
  const Board block = parse_fen_board("r5k1/5ppp/8/8/8/8/8/8");
  for (const Square square : all_squares) {
    MosaicTile& tile = tiles.emplace_back(MosaicTile{.place = {8 + 7 - square.rank(), 16 + square.file()}});
    for (const Square centre : centre_squares) tile.tile.board[centre] = block[square];
  }
  const std::vector<Board> centres = centres_of(tiles, GridSize());
  EXPECT_EQ(centres[10], block);
  EXPECT_EQ(to_fen(answer_of(centres, GridSize()).value_or(Board())), "8/2R5/8/8/8/8/8/8");
}

TEST(Secrets, AQrCodeIsReadFromTheTilesDespiteAHoleAndAMisplacedCell) {
  const ZXing::BitMatrix code = ZXing::MultiFormatWriter(ZXing::BarcodeFormat::QRCode)
                                    .setMargin(0)
                                    .setEccLevel(8)
                                    .encode(std::string("the queen's gambit"), 0, 0);
  Mosaic mosaic;
  mosaic.tiles.push_back({.place = {0, 60}, .tile = {.qr = QrCells{0}}});
  const GridSize span{(code.width() + 3) / 4, (code.height() + 3) / 4};
  for (std::size_t number = 0; number < span.places(); ++number) {
    const Place place = span.place_of(number);
    if (place == Place{3, 3}) continue;
    QrCells cells;
    for (int cell = 0; cell < 16; ++cell) {
      const int x = 4 * place.column + cell % 4;
      const int y = 4 * place.row + cell / 4;
      if (x >= code.width() || y >= code.height() || !code.get(x, y)) cells.whiten(cell / 4, cell % 4);
    }
    mosaic.tiles.push_back({.place = place + Place{20, 9}, .tile = {.qr = cells}});
  }
  EXPECT_EQ(qr_picture(mosaic).size.columns, 4 * span.columns);
  const Stop never;
  StopMeter meter(never, mosaic_work_between_checks);
  EXPECT_EQ(decode_qr(qr_picture(mosaic), meter), "the queen's gambit");
}

TEST(Turn, MovesTheCellsWithTheBoard) {
  EXPECT_EQ(Turn{1}(QrCells{0x1000}).bits, 0x8000)
      << "a quarter turn takes the top left cell to the top right";
  EXPECT_EQ(to_fen(Turn{1}(parse_fen_board("K7/8/8/8/8/8/8/8"))), "7K/8/8/8/8/8/8/8");
}

}  // namespace
}  // namespace dejaboard::engine
