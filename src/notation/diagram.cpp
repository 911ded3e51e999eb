#include "notation/diagram.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "base/text.hpp"
#include "dejaboard/error.hpp"
#include "notation/fen.hpp"
#include "notation/pasted.hpp"
#include "notation/piece_list.hpp"
#include "notation/ppn.hpp"
#include "notation/symbols.hpp"
#include "notation/tile_text.hpp"
#include "notation/typed_game.hpp"

namespace dejaboard::engine {
namespace {

Diagram read_fen(std::string_view text) {
  const Setup setup = parse_fen(text);
  const std::vector<std::string_view> fields = split_words(text);
  Diagram diagram = Diagram::of(setup.board);
  diagram.fen_fields = fmt::format("{}", fmt::join(fields.begin() + 1, fields.end(), " "));
  diagram.had_pockets = setup.pockets != Setup().pockets;
  if (fields.size() > 1) diagram.sketch.turn = setup.turn;
  return diagram;
}

bool is_ppn(std::string_view board_field) {
  const auto run_lengths = std::count_if(board_field.begin(), board_field.end(), is_rank);
  // In a crazyhouse FEN, [-] is an empty pocket.
  if (run_lengths > 0 && board_field.ends_with("[-]")) board_field.remove_suffix(3);
  // A text with symbols of both notations is read as the one that it has more of, so that the error points at
  // the others.
  const std::string_view signs = run_lengths > 0 ? "?-Oo" : "?-0Oo[";
  return std::count_if(board_field.begin(), board_field.end(), [&](char c) { return contains(signs, c); }) >
         run_lengths;
}

void reject_zones(const Sketch& sketch) {
  if (sketch.zones.empty()) return;
  throw InputError(fmt::format("only a piece list can hold the zone {}", to_term(sketch.zones.front())));
}

Board whole_board(const Sketch& sketch) {
  reject_zones(sketch);
  Board board;
  for (int rank = 7; rank >= 0; --rank) {
    for (int file = 0; file < 8; ++file) {
      const Square square(file, rank);
      const PieceSet allowed = sketch.pattern[square];
      const auto complaint = [&](const std::string& state) {
        return fmt::format("{} is {}, but a board needs each square filled or empty", name_of(square), state);
      };
      if (allowed == PieceSet::anything()) throw InputError(ErrorCode::unknown_square, complaint("unknown"));
      if (!allowed.single()) throw InputError(complaint("uncertain (" + to_ppn(allowed) + ")"));
      board[square] = *allowed.single();
    }
  }
  return board;
}

}  // namespace

Diagram Diagram::of(const Position& position) {
  const std::string fen = to_fen(position);
  return {.sketch = {Pattern(position.board()), {}, position.turn()},
          .fen_fields = fen.substr(fen.find(' ') + 1)};
}

Diagram parse_diagram(std::string_view text, bool pieces_only) {
  const std::string typed = as_typed(text);
  text = trim(typed);
  Diagram diagram;
  if (const std::optional<Game> game = typed_game(text)) {
    diagram = Diagram::of(game->position_at(game->plies));
  } else if (!contains(text, '/')) {
    return {.sketch = parse_piece_list(text), .first_listed = first_listed_piece(text)};
  } else if (is_tile_text(text)) {
    diagram = Diagram::of(parse_tile(text));
  } else if (is_ppn(split_words(text).front())) {
    return {{parse_ppn(text), {}, {}}};
  } else {
    diagram = read_fen(text);
  }
  for (const Square square : all_squares) {
    PieceSet& allowed = diagram.sketch.pattern[square];
    if (pieces_only && allowed == PieceSet(Piece::none)) allowed = PieceSet::anything();
  }
  return diagram;
}

std::string to_fen(const Diagram& diagram) {
  return to_fen(whole_board(diagram.sketch)) + (diagram.fen_fields.empty() ? "" : " " + diagram.fen_fields);
}

std::string to_ppn(const Diagram& diagram) {
  reject_zones(diagram.sketch);
  return to_ppn(diagram.sketch.pattern);
}

Tile to_tile(const Diagram& diagram) {
  return {whole_board(diagram.sketch), diagram.fill.value_or(Fill::light_grey), diagram.qr};
}

}  // namespace dejaboard::engine
