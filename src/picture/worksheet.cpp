#include "picture/worksheet.hpp"

#include <fmt/core.h>

#include <utility>

#include "notation/game_terms.hpp"
#include "notation/pockets.hpp"
#include "notation/symbols.hpp"
#include "picture/piece_art.hpp"

namespace dejaboard::engine {
namespace {

namespace paper {
constexpr double width = 595.28;
constexpr double height = 841.89;
constexpr double left = 60;
constexpr double top = 56;
constexpr double body_top = top + 32;
constexpr double text_width = width - 2 * left;
constexpr double footer = 777;
constexpr Paint black = solid(0);
constexpr Paint grey = solid(0x505050);
constexpr Paint white = solid(0xffffff);
}  // namespace paper

constexpr double printed_square = 23.5;
constexpr double printed_board = 8 * printed_square;
constexpr std::size_t diagrams_a_page = 6;
constexpr std::size_t answers_a_page = 18;

Caption left_aligned(double x, double y, double width, double size, std::string text, bool is_bold = false) {
  return {x, y, width, size, std::move(text), is_bold, is_bold ? paper::black : paper::grey, true};
}

Drawing blank_page(const std::string& heading) {
  Drawing page{paper::width, paper::height, heading};
  page.shapes.emplace_back(Box{0, 0, paper::width, paper::height, paper::white});
  page.shapes.emplace_back(left_aligned(paper::left, paper::top, paper::text_width, 16, heading, true));
  return page;
}

/// In grey and white, which any printer can do, and from the side of the player to move.
void draw_printed_board(const Position& position, double x, double y, Drawing& page) {
  constexpr double label = 7;
  const auto cell_at = [&](Square square) -> Cell {
    const bool is_white = position.turn() == Color::white;
    return {x + (is_white ? square.file() : 7 - square.file()) * printed_square,
            y + (is_white ? 7 - square.rank() : square.rank()) * printed_square, printed_square};
  };
  for (const Square square : all_squares) {
    if ((square.file() + square.rank()) % 2 == 0)
      page.shapes.emplace_back(Box::over(cell_at(square), solid(0xc6c6c6)));
  }
  for (const Square square : position.occupied())
    page.shapes.emplace_back(Figure{cell_at(square), position.board()[square]});
  page.shapes.emplace_back(Box{x, y, printed_board, printed_board, {}, paper::black, 0.8});
  for (int line = 0; line < 8; ++line) {
    const Cell middle = cell_at(Square(line, line)).inner(label / printed_square);
    page.shapes.emplace_back(Caption{
        middle.x - 2, y + printed_board + 2, label + 4, label, {file_letter(line)}, false, paper::grey});
    page.shapes.emplace_back(
        Caption{x - label - 5, middle.y, label + 4, label, {rank_digit(line)}, false, paper::grey});
  }
}

std::string task_of(const Position& position) {
  std::string task = position.turn() == Color::white ? "White to move" : "Black to move";
  if (position.variant() != Variant::standard && position.variant() != Variant::from_position)
    task += fmt::format(" · {}", tag_value(position.variant()));
  if (const std::string pockets = pocket_letters(position.setup()); !pockets.empty())
    task += ", in hand " + pockets;
  return task;
}

void draw_exercise(const Position& position, std::size_t index, Drawing& page) {
  constexpr double row_height = 229;
  constexpr double indent = 12;
  const std::size_t row = index % diagrams_a_page / 2;
  const double x =
      index % 2 == 0 ? paper::left + indent : paper::width - paper::left - indent - printed_board;
  const double y = paper::body_top + static_cast<double>(row) * row_height;
  const Paint side = position.turn() == Color::white ? paper::white : paper::black;
  page.shapes.emplace_back(left_aligned(x, y, printed_board - 14, 10.5,
                                        fmt::format("{}. {}", index + 1, task_of(position)), true));
  page.shapes.emplace_back(Disc{{x + printed_board - 10, y, 10}, side, side, paper::black});
  draw_printed_board(position, x, y + 15, page);
}

void draw_answer(const Exercise& exercise, std::size_t index, Drawing& page) {
  constexpr double indent = 32;
  constexpr double x = paper::left + indent;
  constexpr double width = paper::text_width - indent;
  const double y = paper::body_top + 6 + static_cast<double>(index % answers_a_page) * 37;
  page.shapes.emplace_back(left_aligned(paper::left, y, indent, 10.5, std::to_string(index + 1), true));
  page.shapes.emplace_back(left_aligned(x, y, width, 10.5, exercise.answer, true));
  page.shapes.emplace_back(left_aligned(x, y + 14, width, 9.5, exercise.source));
}

}  // namespace

std::vector<Drawing> draw_worksheet(std::span<const Exercise> exercises) {
  std::vector<Drawing> pages;
  if (exercises.empty()) pages.push_back(blank_page("No position was found"));
  for (std::size_t index = 0; index < exercises.size(); ++index) {
    if (index % diagrams_a_page == 0) pages.push_back(blank_page("Which move came next?"));
    draw_exercise(exercises[index].position, index, pages.back());
  }
  for (std::size_t index = 0; index < exercises.size(); ++index) {
    if (index % answers_a_page == 0) pages.push_back(blank_page("Answers"));
    draw_answer(exercises[index], index, pages.back());
  }
  for (std::size_t index = 0; index < pages.size(); ++index) {
    pages[index].shapes.emplace_back(Caption{paper::left, paper::footer, paper::text_width, 8,
                                             fmt::format("Page {} of {}", index + 1, pages.size()), false,
                                             paper::grey});
  }
  pages.back().shapes.emplace_back(Caption{paper::left, paper::footer - 11, paper::text_width, 6,
                                           std::string(piece_credit()), false, paper::grey});
  return pages;
}

}  // namespace dejaboard::engine
