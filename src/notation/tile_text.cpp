#include "notation/tile_text.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "notation/fen.hpp"
#include "notation/symbols.hpp"
#include "notation/tile_fields.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::string_view fill_letters = "GgRr";
constexpr std::array<std::string_view, fill_count> fill_names{"light grey", "dark grey", "light red",
                                                              "dark red"};
constexpr std::array<std::string_view, 4> edge_names{"top row", "right column", "bottom row", "left column"};

std::string content_name(Piece piece) { return piece == Piece::none ? "nothing" : "a " + name_of(piece); }

Board read_leon_board(const std::vector<std::string_view>& fields) {
  Board board;
  std::array<std::string_view, 64> set_by{};
  for (const Side side : all_sides) {
    const std::string_view name = edge_names[index(side)];
    const std::array<Piece, 8> edge = run_length_decode(fields[index(side)], fmt::format("the {}", name));
    for (int along = 0; along < 8; ++along) {
      const Square square = edge_square(side, along);
      const Piece piece = edge[static_cast<std::size_t>(along)];
      if (!set_by[index(square)].empty() && board[square] != piece) {
        throw InputError(fmt::format("the corner {} has {} in the {} but {} in the {}", name_of(square),
                                     content_name(board[square]), set_by[index(square)], content_name(piece),
                                     name));
      }
      board[square] = piece;
      set_by[index(square)] = name;
    }
  }
  const std::string_view centre = fields[4];
  if (centre == "1") return board;
  const std::optional<Piece> piece = centre.size() == 1 ? parse_piece(centre[0]) : std::nullopt;
  if (!piece) {
    throw InputError(
        fmt::format("the centre field '{}' should be one piece letter, or 1 for none", excerpt(centre)));
  }
  for (const Square square : centre_squares) board[square] = *piece;
  return board;
}

void check_leon_holds(const Board& board) {
  for (const Square square : ~(ring_squares | centre_squares)) {
    if (board[square] == Piece::none) continue;
    throw InputError(
        fmt::format("LEON holds only the outer ring and the centre, but {} has {}; LEFEN can hold it",
                    name_of(square), content_name(board[square])));
  }
  const Square first = centre_squares.first();
  for (const Square square : centre_squares) {
    if (board[square] == board[first]) continue;
    throw InputError(fmt::format(
        "LEON has one piece for d4, e4, d5 and e5, but {} has {} and {} has {}; LEFEN can hold it",
        name_of(first), content_name(board[first]), name_of(square), content_name(board[square])));
  }
}

}  // namespace

Fill parse_fill(std::string_view text) {
  if (text.size() == 1 && contains(fill_letters, text[0]))
    return static_cast<Fill>(fill_letters.find(text[0]));
  std::string name = to_lower(text);
  std::erase_if(name, [](char c) { return contains(" -_", c); });
  replace_all(name, "gray", "grey");
  constexpr std::array<std::string_view, fill_count> joined{"lightgrey", "darkgrey", "lightred", "darkred"};
  for (std::size_t fill = 0; fill < fill_count; ++fill) {
    if (name == joined[fill]) return static_cast<Fill>(fill);
  }
  throw InputError(fmt::format(
      "the fill '{}' should be G (light grey), g (dark grey), R (light red) or r (dark red)", excerpt(text)));
}

char letter_of(Fill fill) { return fill_letters[index(fill)]; }
std::string_view name_of(Fill fill) { return fill_names[index(fill)]; }

std::optional<QrCells> parse_qr(std::string_view text) {
  if (text == "-1") return std::nullopt;
  const std::optional<std::uint16_t> bits = parse_number<std::uint16_t>(text, 16);
  if (!bits || text.size() > 4) {
    throw InputError(
        fmt::format("the qr field '{}' should be four hex digits, or -1 for none", excerpt(text)));
  }
  return QrCells{*bits};
}

std::string to_string(std::optional<QrCells> qr) { return qr ? fmt::format("{:04x}", qr->bits) : "-1"; }

bool is_tile_text(std::string_view text) {
  const std::vector<std::string_view> fields = split(text, '/');
  if (seem_a_tile(fields)) return true;
  if (fields.size() != leon_fields && fields.size() != lefen_fields) return false;
  // A FEN or a PPN with a wrong number of ranks has neither of these.
  const std::string_view fill = fields[fields.size() - 2];
  return fields.back() == "-1" || (fill.size() <= 1 && fill != "8");
}

Tile parse_tile(std::string_view text) {
  const std::vector<std::string_view> fields = split(text, '/');
  if (fields.size() != leon_fields && fields.size() != lefen_fields)
    throw InputError(describe_miscount(fields));
  const std::string_view fill = fields[fields.size() - 2];
  const std::string_view ranks = text.substr(0, text.size() - fields.back().size() - fill.size() - 2);
  const Board board = fields.size() == leon_fields ? read_leon_board(fields) : parse_fen_board(ranks);
  return {board, parse_fill(fill), parse_qr(fields.back())};
}

std::string to_lefen(const Tile& tile) {
  return fmt::format("{}/{}/{}", to_fen(tile.board), letter_of(tile.fill), to_string(tile.qr));
}

std::string to_leon(const Tile& tile) {
  check_leon_holds(tile.board);
  std::string edges;
  for (const Side side : all_sides) {
    std::array<Piece, 8> edge{};
    for (int along = 0; along < 8; ++along)
      edge[static_cast<std::size_t>(along)] = tile.board[edge_square(side, along)];
    edges += run_length_encode(edge) + "/";
  }
  const Piece centre = tile.board[centre_squares.first()];
  return fmt::format("{}{}/{}/{}", edges, centre == Piece::none ? '1' : letter_of(centre),
                     letter_of(tile.fill), to_string(tile.qr));
}

}  // namespace dejaboard::engine
