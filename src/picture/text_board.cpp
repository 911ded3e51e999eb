#include "picture/text_board.hpp"

#include <fmt/core.h>

#include "notation/symbols.hpp"

namespace dejaboard {
namespace {

std::string coloured_cell(Piece piece, Square square, std::string_view marks) {
  // The solid symbols serve both sides, since the hollow ones are hard to see. The variation
  // selector keeps the pawn from turning into an emoji.
  constexpr std::array<std::string_view, 6> symbols{"♟\ufe0e", "♞", "♝", "♜", "♛", "♚"};
  const bool light = (square.file() + square.rank()) % 2 == 1;
  const int background = marks[0] == '(' ? 167 : marks[0] == '[' ? (light ? 107 : 64) : (light ? 180 : 137);
  const int foreground = piece != Piece::none && color_of(piece) == Color::white ? 231 : 16;
  return fmt::format("\x1b[48;5;{};38;5;{}m{}{}{}\x1b[0m", background, foreground, marks[0],
                     piece == Piece::none ? " " : symbols[index(role_of(piece))], marks[1]);
}

std::string cell(const Board& board, Square square, const TextBoardOptions& options) {
  const std::string_view marks = options.differing.contains(square) ? "()"
                                 : options.marked.contains(square)  ? "[]"
                                                                    : "  ";
  if (options.style == TextStyle::colour) return coloured_cell(board[square], square, marks);
  return {marks[0], board[square] == Piece::none ? '.' : letter_of(board[square]), marks[1]};
}

}  // namespace

std::string draw_text(const Board& board, const TextBoardOptions& options) {
  const auto seen = [&](int line) { return options.bottom == Color::white ? line : 7 - line; };
  std::string text;
  for (int row = 7; row >= 0; --row) {
    text += fmt::format("{}{} ", options.indent, rank_digit(seen(row)));
    for (int column = 0; column < 8; ++column) text += cell(board, Square(seen(column), seen(row)), options);
    if (text.back() == ' ') text.pop_back();
    text += '\n';
  }
  text.append(options.indent).append(" ");
  for (int column = 0; column < 8; ++column) text += fmt::format("  {}", file_letter(seen(column)));
  return text + "\n";
}

}  // namespace dejaboard
