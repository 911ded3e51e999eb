#include "notation/fen.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "notation/symbols.hpp"

namespace dejaboard::engine {
namespace {

constexpr int largest_counter = 99'999;

/// Reads one rank of a FEN, such as `2kr3r`. `name()` returns the rank's name for an error message. Bit n of
/// `promoted` is set if a `~` follows square n.
template <typename Name>
std::array<Piece, 8> read_row(std::string_view text, const Name& name, std::uint64_t& promoted) {
  std::array<Piece, 8> row{};
  std::size_t count = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char symbol = text[at];
    if (is_rank(symbol)) {
      count += static_cast<std::size_t>(symbol - '0');
    } else if (const std::optional<Piece> piece = parse_piece(symbol)) {
      if (count < 8) row[count] = *piece;
      ++count;
    } else if (symbol == '~' && count > 0 && count <= 8) {
      promoted |= std::uint64_t{1} << (count - 1);
    } else {
      throw InputError(fmt::format("{} ({}): '{}' is neither a piece letter nor a digit from 1 to 8", name(),
                                   excerpt(text), first_character(text.substr(at))));
    }
  }
  if (count != 8) {
    throw InputError(fmt::format("{} ({}) adds up to {} squares, not 8", name(), excerpt(text), count));
  }
  return row;
}

void read_rank(std::string_view text, int rank, Setup& setup) {
  std::uint64_t promoted = 0;
  const auto name = [rank] { return fmt::format("rank {}", rank + 1); };
  int file = 0;
  for (const Piece piece : read_row(text, name, promoted)) setup.board[Square(file++, rank)] = piece;
  setup.promoted |= Bitboard(promoted << (8 * rank));
}

void read_placement(std::string_view field, Setup& setup) {
  std::string_view pockets;
  if (const std::size_t open = field.find('['); open != std::string_view::npos && field.ends_with(']')) {
    pockets = field.substr(open + 1, field.size() - open - 2);
    field = field.substr(0, open);
  }
  std::vector<std::string_view> ranks = split(field, '/');
  if (ranks.size() == 9 && std::none_of(ranks.back().begin(), ranks.back().end(), is_digit)) {
    pockets = ranks.back();
    ranks.pop_back();
  }
  if (ranks.size() != 8) {
    throw InputError(fmt::format("a board has 8 ranks separated by '/', but this has {}", ranks.size()));
  }
  for (int rank = 7; rank >= 0; --rank) read_rank(ranks[static_cast<std::size_t>(7 - rank)], rank, setup);
  for (const char letter : pockets) {
    if (const std::optional<Piece> piece = parse_piece(letter)) {
      ++setup.pockets[index(*piece)];
    } else if (letter != '-') {
      throw InputError(
          fmt::format("'{}' follows the eighth rank; a LEFEN would end like /G/-1", excerpt(pockets)));
    }
  }
}

/// The rook that `K` or `Q` means: the outermost on that side of the king.
std::optional<Square> outer_rook(const Board& board, Color color, bool short_side) {
  for (int distance = 0; distance < 8; ++distance) {
    const Square square(short_side ? 7 - distance : distance, home_rank(color));
    if (board[square] == make_piece(color, Role::king)) break;
    if (board[square] == make_piece(color, Role::rook)) return square;
  }
  return std::nullopt;
}

Bitboard read_castling(std::string_view field, const Board& board) {
  Bitboard rooks;
  if (field == "-") return rooks;
  for (const char letter : field) {
    const char lower = to_lower(letter);
    const Color color = letter == lower ? Color::black : Color::white;
    if (is_file(lower)) {
      rooks |= Bitboard(Square(lower - 'a', home_rank(color)));
    } else if (lower == 'k' || lower == 'q') {
      if (const auto rook = outer_rook(board, color, lower == 'k')) rooks |= Bitboard(*rook);
    } else if (letter != '-') {
      throw InputError(fmt::format("the castling field '{}' should be like KQkq, HAha or -", excerpt(field)));
    }
  }
  return rooks;
}

std::string castling_field(const Position& position) {
  std::string field;
  for (const Color color : both_colors) {
    Bitboard rooks = position.setup().castling_rooks & position.pieces(color);
    for (; rooks.any(); rooks = rooks.without(rooks.last())) {
      char letter = file_letter(rooks.last().file());
      if (rooks.last() == outer_rook(position.board(), color, true)) letter = 'k';
      if (rooks.last() == outer_rook(position.board(), color, false)) letter = 'q';
      field += color == Color::white ? to_upper(letter) : letter;
    }
  }
  return field.empty() ? "-" : field;
}

}  // namespace

Board parse_fen_board(std::string_view field) {
  Setup setup;
  read_placement(field, setup);
  if (setup.pockets != Setup().pockets) throw InputError("there are pieces after the eighth rank");
  return setup.board;
}

Setup parse_fen(std::string_view text) {
  std::vector<std::string_view> fields = split_words(text);
  if (fields.empty()) throw InputError("the FEN is empty");
  std::erase_if(fields, [](std::string_view field) { return contains(field, '+'); });  // three-check counters
  fields.resize(6);

  Setup setup;
  read_placement(fields[0], setup);
  const std::string turn = to_lower(fields[1]);
  if (!turn.empty() && turn != "w" && turn != "b") {
    throw InputError(fmt::format("the side to move is '{}', but should be w or b", excerpt(fields[1])));
  }
  setup.turn = turn == "b" ? Color::black : Color::white;
  setup.castling_rooks = read_castling(fields[2], setup.board);
  setup.en_passant = parse_square(fields[3]);
  setup.halfmove_clock = std::clamp(parse_number(fields[4]).value_or(0), 0, largest_counter);
  setup.move_number = std::clamp(parse_number(fields[5]).value_or(1), 1, largest_counter);
  return setup;
}

std::array<Piece, 8> run_length_decode(std::string_view text, std::string_view name) {
  std::uint64_t promoted = 0;
  return read_row(
      text, [name] { return name; }, promoted);
}

std::string run_length_encode(const std::array<Piece, 8>& row) {
  std::string text;
  for (const Piece piece : row) {
    if (piece != Piece::none) {
      text += letter_of(piece);
    } else if (!text.empty() && is_digit(text.back())) {
      ++text.back();
    } else {
      text += '1';
    }
  }
  return text;
}

std::string to_fen(const Board& board) {
  std::string text;
  for (int rank = 7; rank >= 0; --rank) {
    std::array<Piece, 8> row{};
    for (int file = 0; file < 8; ++file) row[static_cast<std::size_t>(file)] = board[Square(file, rank)];
    text += run_length_encode(row);
    if (rank > 0) text += '/';
  }
  return text;
}

std::string to_fen(const Position& position) {
  const Setup& setup = position.setup();
  return fmt::format("{} {} {} {} {} {}", to_fen(setup.board), name_of(setup.turn).front(),
                     castling_field(position),
                     setup.en_passant && position.can_capture_en_passant() ? name_of(*setup.en_passant) : "-",
                     setup.halfmove_clock, setup.move_number);
}

}  // namespace dejaboard::engine
