#pragma once

#include <span>

#include "mosaic/mosaic.hpp"

// The puzzle's two hidden messages: a QR code, and a chess position made from the tiles' centres.
namespace dejaboard::engine {

/// The QR cells of the smallest rectangle of tiles that holds them all.
struct QrPicture {
  enum class Module : std::uint8_t { unknown, black, white };
  GridSize size{0, 0};
  std::vector<Module> modules;
};

/// The QR cells of the grid, or of an island if that has more. There are no modules if no tile has cells.
QrPicture qr_picture(const Mosaic& mosaic);
std::optional<std::string> decode_qr(const QrPicture& picture, StopMeter& meter);

/// A position for each whole block of 8 by 8 tiles, row by row. A hole's centre counts as empty.
std::vector<Board> centres_of(std::span<const MosaicTile> tiles, GridSize size);

/// The white piece that checkmates the black king, if turning exactly one black piece white does so.
std::optional<Piece> traitor_in(const Board& position);
/// Each block's traitor on the block's square. Only a grid of 64 by 64 has an answer.
std::optional<Board> answer_of(std::span<const Board> centres, GridSize size);

}  // namespace dejaboard::engine
