#include "notation/sketch_text.hpp"

#include <algorithm>

#include "notation/fen.hpp"
#include "notation/ppn.hpp"
#include "notation/symbols.hpp"
#include "notation/text.hpp"

namespace dejaboard {
namespace {

Sketch of_board(const Board& board, bool pieces_only) {
  Sketch sketch;
  for (const Square square : all_squares) {
    if (!pieces_only || board[square] != Piece::none) sketch.pattern[square] = PieceSet(board[square]);
  }
  return sketch;
}

}  // namespace

Sketch parse_sketch(std::string_view text, bool pieces_only) {
  text = trim(text);
  if (text.empty()) return {};
  const std::vector<std::string_view> fields = split_words(text);
  if (fields[0].find_first_of("?-0oO") != std::string_view::npos) return {parse_ppn(text), {}, {}};
  const Setup setup = parse_fen(text);
  Sketch sketch = of_board(setup.board, pieces_only);
  if (fields.size() > 1) sketch.turn = setup.turn;
  return sketch;
}

}  // namespace dejaboard
