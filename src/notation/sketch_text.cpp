#include "notation/sketch_text.hpp"

#include <algorithm>

#include "notation/fen.hpp"
#include "notation/input_error.hpp"
#include "notation/pgn_reader.hpp"
#include "notation/piece_list.hpp"
#include "notation/ppn.hpp"
#include "notation/symbols.hpp"
#include "notation/text.hpp"

namespace dejaboard {
namespace {

Sketch of_board(const Board& board, std::optional<Color> turn, bool pieces_only) {
  Sketch sketch{{}, {}, turn};
  for (const Square square : all_squares) {
    if (!pieces_only || board[square] != Piece::none) sketch.pattern[square] = PieceSet(board[square]);
  }
  return sketch;
}

Position position_after(std::string_view moves) {
  const ReadGame read = read_pgn_game(moves);
  if (read.problem || !read.game) throw InputError(read.problem.value_or(RecordProblem()).message);
  return read.game->position_at(read.game->plies);
}

bool is_ppn(std::string_view board_field) {
  const bool has_run_lengths = std::any_of(board_field.begin(), board_field.end(), is_rank);
  return board_field.find_first_of(has_run_lengths ? "?-Oo" : "?-0Oo[") != std::string_view::npos;
}

}  // namespace

Sketch parse_sketch(std::string_view text, bool pieces_only) {
  text = trim(text);
  if (text.starts_with("1.")) {
    const Position position = position_after(text);
    return of_board(position.board(), position.turn(), pieces_only);
  }
  if (!contains(text, '/')) return parse_piece_list(text);
  const std::vector<std::string_view> fields = split_words(text);
  if (is_ppn(fields[0])) return {parse_ppn(text), {}, {}};
  const Setup setup = parse_fen(text);
  return of_board(setup.board, fields.size() > 1 ? std::optional(setup.turn) : std::nullopt, pieces_only);
}

}  // namespace dejaboard
