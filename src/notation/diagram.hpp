#pragma once

#include <string>
#include <string_view>

#include "chess/pattern.hpp"
#include "chess/position.hpp"
#include "chess/tile.hpp"
#include "dejaboard/error.hpp"

namespace dejaboard::engine {

/// What any of the notations can say: a board, a pattern or a tile.
struct Diagram {
  Sketch sketch;
  std::optional<Fill> fill;
  std::optional<QrCells> qr;
  /// What followed the board in a FEN.
  std::string fen_fields;
  /// Whether a FEN gave crazyhouse pieces in hand, which the sketch leaves out.
  bool had_pockets = false;
  /// The square of a piece list's first piece.
  std::optional<Square> first_listed{};

  static Diagram of(const Board& board) { return {{Pattern(board), {}, {}}}; }
  static Diagram of(const Position& position);
  static Diagram of(const Tile& tile) { return {{Pattern(tile.board), {}, {}}, tile.fill, tile.qr}; }
};

/// Reads any notation, which it recognises from the text. An empty text constrains nothing. With
/// `pieces_only`, the empty squares of a whole board become unknown. Throws `InputError`.
Diagram parse_diagram(std::string_view text, bool pieces_only = false);

inline Sketch parse_sketch(std::string_view text, bool pieces_only = false) {
  return parse_diagram(text, pieces_only).sketch;
}

/// These throw `InputError`, naming the square or zone that the notation cannot hold.
std::string to_fen(const Diagram& diagram);
std::string to_ppn(const Diagram& diagram);
/// A diagram without a fill gets light grey.
Tile to_tile(const Diagram& diagram);

}  // namespace dejaboard::engine
