#include "picture/board_picture.hpp"

#include <cmath>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "notation/piece_list.hpp"
#include "notation/ppn.hpp"
#include "notation/symbols.hpp"

namespace dejaboard::engine {
namespace {

constexpr double square_size = 48;
constexpr double frame_width = 22;
constexpr double framed_size = 8 * square_size + 2 * frame_width;

constexpr Paint white = solid(0xffffff);
constexpr Paint ink = solid(0x1c1a17);
constexpr Paint frame = solid(0x34302b);
constexpr Paint zone_blue = solid(0x1d5fbf);

Cell cell_of(Square square, Cell area, Color bottom) {
  const double size = area.size / 8;
  const int column = bottom == Color::white ? square.file() : 7 - square.file();
  const int row = bottom == Color::white ? 7 - square.rank() : square.rank();
  return {area.x + column * size, area.y + row * size, size};
}

void draw_symbol(char symbol, Cell cell, Drawing& drawing) {
  if (const std::optional<Piece> piece = parse_piece(symbol)) {
    drawing.shapes.emplace_back(Figure{cell, *piece});
  } else if (symbol == '?') {
    drawing.shapes.emplace_back(Box::over(cell, {0xd9dce1, 0.78}));
    drawing.shapes.emplace_back(Label{cell.inner(0.36), '?', {0x6b7280, 0.55}});
  } else if (symbol == '-') {
    const auto [x, y, size] = cell.inner(0.26);
    drawing.shapes.emplace_back(Line{x, y, x + size, y + size, solid(0x5b4630), size / 4.5});
    drawing.shapes.emplace_back(Line{x + size, y, x, y + size, solid(0x5b4630), size / 4.5});
  } else {
    drawing.shapes.emplace_back(
        Disc{cell.inner(0.58), symbol == 'o' ? ink : white, symbol == 'O' ? white : ink, ink});
  }
}

/// Draws what a square may hold. A choice such as `[QR]` shows its members small, and a negated one strikes
/// them through.
void draw_set(PieceSet set, Cell cell, Drawing& drawing) {
  std::string symbols = to_ppn(set);
  const bool negated = contains(symbols, '^');
  std::erase_if(symbols, [](char c) { return contains("[^]", c); });
  const auto count = static_cast<int>(symbols.size());
  const int across = count == 1 ? 1 : count <= 4 ? 2 : 3;
  const int down = (count + across - 1) / across;
  const Cell room = cell.inner(negated && count == 1 ? 0.8 : 1);
  const double size = room.size / across;
  for (int number = 0; number < count; ++number) {
    const int row = number / across;
    const Cell part{room.x + number % across * size, room.y + (row + (across - down) / 2.0) * size, size};
    draw_symbol(symbols[static_cast<std::size_t>(number)], part.inner(across == 1 ? 1 : 1.15), drawing);
  }
  if (negated) {
    const auto [x, y, span] = cell.inner(0.72);
    drawing.shapes.emplace_back(Line{x, y + span, x + span, y, solid(0xd11a2a), span / 10});
  }
}

void draw_ground(const Diagram& diagram, Cell area, Color bottom, Drawing& drawing) {
  drawing.shapes.emplace_back(Box::over(area, diagram.fill ? paint_of(*diagram.fill) : solid(0xf0dcb8)));
  const Paint dark = diagram.fill ? Paint{0, 0.1} : solid(0xbb8f68);
  for (const Square square : all_squares) {
    if ((square.file() + square.rank()) % 2 == 0)
      drawing.shapes.emplace_back(Box::over(cell_of(square, area, bottom), dark));
  }
  for (int number = 0; diagram.qr && number < 16; ++number) {
    const Cell cell = cell_of(QrCells::square(number / 4, number % 4), area, bottom);
    drawing.shapes.emplace_back(Box::over(cell, diagram.qr->is_white(number / 4, number % 4) ? white : ink));
  }
}

/// Draws a zone as an outline, with its pieces on a badge. Successive zones are inset further, so that their
/// outlines do not coincide.
void draw_zone(const Zone& zone, int number, Cell area, Color bottom, Drawing& drawing) {
  const Cell a = cell_of(zone.squares.first(), area, bottom);
  const Cell b = cell_of(zone.squares.last(), area, bottom);
  const double inset = a.size * (0.05 + 0.08 * (number % 3));
  const Box box{std::min(a.x, b.x) + inset,
                std::min(a.y, b.y) + inset,
                std::abs(a.x - b.x) + a.size - 2 * inset,
                std::abs(a.y - b.y) + a.size - 2 * inset,
                {zone_blue.rgb, 0.1},
                zone_blue,
                a.size / 20};
  const double size = a.size * 0.55;
  const Cell badge{number % 2 == 0 ? box.x : box.x + box.width - size,
                   number % 2 == 0 ? box.y : box.y + box.height - size, size};
  drawing.shapes.emplace_back(box);
  drawing.shapes.emplace_back(
      Box{badge.x, badge.y, size, size, solid(0xdbe9ff), zone_blue, box.stroke_width});
  draw_set(zone.pieces, badge, drawing);
}

void draw_framed(const Diagram& diagram, Cell whole, const BoardView& view, Drawing& drawing) {
  constexpr double text_size = 12;
  constexpr Paint text = solid(0xe6dfd3);
  const Cell area{whole.x + frame_width, whole.y + frame_width, 8 * square_size};
  drawing.shapes.emplace_back(Box::over(whole, frame));
  draw_squares(diagram, area, view, drawing);
  const double margin = (frame_width - text_size) / 2;
  for (int line = 0; line < 8; ++line) {
    const Cell centre = cell_of(Square(line, line), area, view.bottom).inner(text_size / square_size);
    drawing.shapes.emplace_back(
        Label{{centre.x, area.y + area.size + margin - 1, text_size}, file_letter(line), text});
    drawing.shapes.emplace_back(Label{{whole.x + margin, centre.y, text_size}, rank_digit(line), text});
  }
  if (const std::optional<Color> turn = diagram.sketch.turn) {
    const Paint side = turn == Color::white ? white : solid(0);
    const double y = turn == view.bottom ? area.y + area.size - text_size - margin : area.y + margin;
    drawing.shapes.emplace_back(Disc{{area.x + area.size + margin, y, text_size}, side, side, text});
  }
}

}  // namespace

Paint paint_of(Fill fill) {
  constexpr std::array<std::uint32_t, fill_count> tones{0xd4d4d4, 0x8a8a8a, 0xeba09a, 0xb5483f};
  return solid(tones[index(fill)]);
}

void draw_squares(const Diagram& diagram, Cell area, const BoardView& view, Drawing& drawing) {
  const Pattern& pattern = diagram.sketch.pattern;
  draw_ground(diagram, area, view.bottom, drawing);
  // Among uncertain squares, one that must be empty needs a sign of its own.
  bool is_whole_board = true;
  for (const Square square : all_squares) is_whole_board = is_whole_board && pattern[square].single();
  for (const Square square : all_squares) {
    const Cell cell = cell_of(square, area, view.bottom);
    if (view.differing.contains(square)) {
      drawing.shapes.emplace_back(Box::over(cell, {0xe0443a, 0.6}));
    } else if (view.marked.contains(square)) {
      drawing.shapes.emplace_back(Box::over(cell, {0x5aa84f, 0.6}));
    }
    if (is_whole_board && pattern[square] == PieceSet(Piece::none)) continue;
    if (diagram.qr && centre_squares.contains(square)) {
      // A black piece would vanish on a black cell. The cell's colour stays in sight around the disc.
      drawing.shapes.emplace_back(Disc{cell.inner(0.8), solid(0xb0b0b0), solid(0xb0b0b0), {}});
      draw_set(pattern[square], cell.inner(0.75), drawing);
    } else {
      draw_set(pattern[square], cell, drawing);
    }
  }
  int number = 0;
  for (const Zone& zone : diagram.sketch.zones) draw_zone(zone, number++, area, view.bottom, drawing);
}

Drawing draw_boards(std::span<const Diagram> diagrams, const BoardView& view) {
  constexpr double pitch = framed_size + 16;
  const auto count = static_cast<double>(diagrams.size());
  const double across = count <= 3 ? count : std::ceil(std::sqrt(count));
  Drawing drawing{(across - 1) * pitch + framed_size, (std::ceil(count / across) - 1) * pitch + framed_size};
  drawing.title = diagrams.size() == 1 ? "Chess diagram: " + to_piece_list(diagrams.front().sketch, false)
                                       : counted(diagrams.size(), "chess diagram");
  if (diagrams.size() > 1) drawing.shapes.emplace_back(Box{0, 0, drawing.width, drawing.height, white});
  double number = 0;
  for (const Diagram& diagram : diagrams) {
    draw_framed(diagram,
                {std::fmod(number, across) * pitch, std::floor(number / across) * pitch, framed_size}, view,
                drawing);
    ++number;
  }
  return drawing;
}

Drawing draw_sheet(std::span<const CaptionedBoard> boards) {
  constexpr double margin = 24;
  constexpr double across = framed_size + margin;
  constexpr double down = framed_size + 52 + margin;
  constexpr std::size_t longest_caption = 72;
  const std::size_t columns = std::clamp<std::size_t>(boards.size(), 1, 3);
  const std::size_t rows = (boards.size() + columns - 1) / columns;
  Drawing drawing{margin + static_cast<double>(columns) * across, margin + static_cast<double>(rows) * down,
                  counted(boards.size(), "chess diagram")};
  drawing.shapes.emplace_back(Box{0, 0, drawing.width, drawing.height, white});
  for (std::size_t number = 0; number < boards.size(); ++number) {
    const CaptionedBoard& board = boards[number];
    const std::size_t row = number / columns;
    const Cell cell{margin + static_cast<double>(number % columns) * across,
                    margin + static_cast<double>(row) * down, framed_size};
    draw_framed(board.diagram, cell, board.view, drawing);
    drawing.shapes.emplace_back(Caption{cell.x, cell.y + cell.size + 10, cell.size, 16,
                                        excerpt(board.title, longest_caption), true, ink});
    drawing.shapes.emplace_back(Caption{cell.x, cell.y + cell.size + 32, cell.size, 14,
                                        excerpt(board.subtitle, longest_caption), false, solid(0x55504a)});
  }
  return drawing;
}

}  // namespace dejaboard::engine
