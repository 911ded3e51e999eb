#include "mosaic/solving/secrets.hpp"

#define ZX_USE_UTF8  // ZXing 1.4 gives wide strings without it
#include <ZXing/ReadBarcode.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "chess/position.hpp"

namespace dejaboard::engine {
namespace {

std::vector<const MosaicTile*> with_cells(const std::vector<MosaicTile>& tiles) {
  std::vector<const MosaicTile*> found;
  for (const MosaicTile& tile : tiles) {
    if (tile.tile.qr) found.push_back(&tile);
  }
  return found;
}

/// Leaves out tiles that have cells while none of their neighbours does. Those are typing mistakes, and would
/// stretch the picture.
void drop_lone_tiles(std::vector<const MosaicTile*>& tiles) {
  std::vector<Place> places;
  places.reserve(tiles.size());
  for (const MosaicTile* tile : tiles) places.push_back(tile->place);
  const auto is_lone = [&](const MosaicTile* tile) {
    return std::none_of(all_sides.begin(), all_sides.end(), [&](Side side) {
      return std::binary_search(places.begin(), places.end(), tile->place.beside(side));
    });
  };
  if (!std::all_of(tiles.begin(), tiles.end(), is_lone)) std::erase_if(tiles, is_lone);
}

}  // namespace

QrPicture qr_picture(const Mosaic& mosaic) {
  std::vector<const MosaicTile*> tiles = with_cells(mosaic.tiles);
  for (const std::vector<MosaicTile>& island : mosaic.islands) {
    if (with_cells(island).size() > tiles.size()) tiles = with_cells(island);
  }
  if (tiles.empty()) return {};
  drop_lone_tiles(tiles);
  Place first = tiles.front()->place;
  Place last = tiles.back()->place;
  for (const MosaicTile* tile : tiles) {
    first.column = std::min(first.column, tile->place.column);
    last.column = std::max(last.column, tile->place.column);
  }
  QrPicture picture{{4 * (last.column - first.column + 1), 4 * (last.row - first.row + 1)}};
  // No QR code is a tenth as wide.
  if (std::max(picture.size.columns, picture.size.rows) > 2048) return {};
  picture.modules.resize(picture.size.places());
  for (const MosaicTile* tile : tiles) {
    const Place within = tile->place - first;
    for (int cell = 0; cell < 16; ++cell) {
      picture.modules[picture.size.number_of({4 * within.row + cell / 4, 4 * within.column + cell % 4})] =
          tile->tile.qr->is_white(cell / 4, cell % 4) ? QrPicture::Module::white : QrPicture::Module::black;
    }
  }
  return picture;
}

std::optional<std::string> decode_qr(const QrPicture& picture, StopMeter& meter) {
  constexpr int quiet_zone = 8;
  constexpr int scale = 3;
  if (picture.modules.empty()) return std::nullopt;
  const GridSize image{(picture.size.columns + 2 * quiet_zone) * scale,
                       (picture.size.rows + 2 * quiet_zone) * scale};
  std::vector<std::uint8_t> pixels(image.places());
  for (std::size_t number = 0; number < pixels.size(); ++number) {
    if (number % 64 == 0) meter.add();
    const Place pixel = image.place_of(number);
    const Place module{pixel.row / scale - quiet_zone, pixel.column / scale - quiet_zone};
    const bool black = picture.size.contains(module) &&
                       picture.modules[picture.size.number_of(module)] == QrPicture::Module::black;
    pixels[number] = black ? 0 : 255;
  }
  const auto result = ZXing::ReadBarcode({pixels.data(), image.columns, image.rows, ZXing::ImageFormat::Lum});
  if (!result.isValid() || result.format() != ZXing::BarcodeFormat::QRCode) return std::nullopt;
  return to_utf8(result.text());
}

std::vector<Board> centres_of(std::span<const MosaicTile> tiles, GridSize size) {
  const GridSize blocks{size.columns / 8, size.rows / 8};
  std::vector<Board> centres(blocks.places());
  for (const MosaicTile& tile : tiles) {
    const auto [row, column] = tile.place;
    if (!blocks.contains({row / 8, column / 8})) continue;
    centres[blocks.number_of({row / 8, column / 8})][Square(column % 8, 7 - row % 8)] =
        tile.tile.board[centre_squares.first()];
  }
  return centres;
}

std::optional<Piece> traitor_in(const Board& position) {
  std::vector<Piece> traitors;
  for (const Square square : all_squares) {
    const Piece piece = position[square];
    if (piece == Piece::none || color_of(piece) == Color::white || piece == Piece::black_king) continue;
    Setup setup{.board = position, .turn = Color::black};
    setup.board[square] = with_other_color(piece);
    if (Position(setup).is_checkmate()) traitors.push_back(setup.board[square]);
  }
  return traitors.size() == 1 ? std::optional(traitors.front()) : std::nullopt;
}

std::optional<Board> answer_of(std::span<const Board> centres, GridSize size) {
  if (size != GridSize()) return std::nullopt;
  Board answer;
  for (int block = 0; block < 64; ++block) {
    answer[Square(block % 8, 7 - block / 8)] =
        traitor_in(centres[static_cast<std::size_t>(block)]).value_or(Piece::none);
  }
  return answer == Board() ? std::nullopt : std::optional(answer);
}

}  // namespace dejaboard::engine
