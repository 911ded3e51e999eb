#include "picture/text_board.hpp"

#include <fmt/core.h>

#include "notation/piece_list.hpp"
#include "notation/ppn.hpp"
#include "notation/symbols.hpp"
#include "notation/tile_text.hpp"

namespace dejaboard::engine {
namespace {

constexpr char choice_mark = '*';

char symbol_of(PieceSet set) {
  const std::string symbols = to_ppn(set);
  return symbols.size() > 1 ? choice_mark : symbols == "-" ? '.' : symbols[0];
}

std::string coloured_cell(PieceSet set, Square square, std::string_view marks) {
  // The solid symbols serve both sides, since the hollow ones are hard to see. The variation
  // selector keeps the pawn from turning into an emoji.
  constexpr std::array<std::string_view, 6> figures{"♟\ufe0e", "♞", "♝", "♜", "♛", "♚"};
  const bool light = (square.file() + square.rank()) % 2 == 1;
  const char symbol = symbol_of(set);
  int background = marks[0] == '(' ? 167 : marks[0] == '[' ? (light ? 107 : 64) : (light ? 180 : 137);
  int foreground = (set & PieceSet::of(Color::white)) == set ? 231 : 16;
  std::string shown{symbol};
  if (const std::optional<Piece> piece = parse_piece(symbol)) shown = figures[index(role_of(*piece))];
  if (symbol == '.') shown = " ";
  if (symbol == 'O' || symbol == 'o') shown = "●";
  if (symbol == '0') shown = "◐";
  if (symbol == '?') {
    background = light ? 252 : 250;
    foreground = 244;
  }
  return fmt::format("\x1b[48;5;{};38;5;{}m{}{}{}\x1b[0m", background, foreground, marks[0], shown, marks[1]);
}

std::string cell(PieceSet set, Square square, TextStyle style, const BoardView& view) {
  const std::string_view marks = view.differing.contains(square) ? "()"
                                 : view.marked.contains(square)  ? "[]"
                                                                 : "  ";
  if (style == TextStyle::colour) return coloured_cell(set, square, marks);
  return {marks[0], symbol_of(set), marks[1]};
}

std::vector<std::string> footnotes(const Diagram& diagram, Color bottom) {
  std::vector<std::string> lines;
  std::string choices;
  for (const Square square : all_squares) {
    const PieceSet set = diagram.sketch.pattern[square];
    if (symbol_of(set) == choice_mark) choices += " " + to_term(set, square);
  }
  if (!choices.empty()) lines.push_back(choice_mark + choices);
  for (const Zone& zone : diagram.sketch.zones) lines.push_back("somewhere: " + to_term(zone));
  if (diagram.sketch.turn) lines.push_back(fmt::format("{} to move", name_of(*diagram.sketch.turn)));
  if (diagram.fill) lines.push_back(fmt::format("fill: {}", name_of(*diagram.fill)));
  const auto seen = [&](int line) { return bottom == Color::white ? line : 3 - line; };
  for (int row = 0; diagram.qr && row < 4; ++row) {
    lines.emplace_back(row == 0 ? "QR:   " : "      ");
    for (int column = 0; column < 4; ++column)
      lines.back() += diagram.qr->is_white(seen(row), seen(column)) ? ".." : "##";
  }
  return lines;
}

}  // namespace

std::string draw_text(const Diagram& diagram, TextStyle style, const BoardView& view,
                      std::string_view indent) {
  const auto seen = [&](int line) { return view.bottom == Color::white ? line : 7 - line; };
  std::string text;
  for (int row = 7; row >= 0; --row) {
    text += fmt::format("{}{} ", indent, rank_digit(seen(row)));
    for (int column = 0; column < 8; ++column) {
      const Square square(seen(column), seen(row));
      text += cell(diagram.sketch.pattern[square], square, style, view);
    }
    if (text.back() == ' ') text.pop_back();
    text += '\n';
  }
  text.append(indent).append(" ");
  for (int column = 0; column < 8; ++column) text += fmt::format("  {}", file_letter(seen(column)));
  text += '\n';
  for (const std::string& line : footnotes(diagram, view.bottom)) text += fmt::format("{}{}\n", indent, line);
  return text;
}

}  // namespace dejaboard::engine
