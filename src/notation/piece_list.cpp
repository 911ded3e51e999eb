#include "notation/piece_list.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "notation/ppn.hpp"
#include "notation/symbols.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::size_t most_terms = 256;
constexpr std::string_view term_separators = " ,\t\r\n";

Bitboard rectangle(Square a, Square b) {
  Bitboard files;
  Bitboard ranks;
  for (int file = std::min(a.file(), b.file()); file <= std::max(a.file(), b.file()); ++file)
    files |= Bitboard::file(file);
  for (int rank = std::min(a.rank(), b.rank()); rank <= std::max(a.rank(), b.rank()); ++rank)
    ranks |= Bitboard::rank(rank);
  return files & ranks;
}

void read_term(std::string_view term, Sketch& sketch) {
  const bool negated = consume(term, "!");
  if (!term.empty() && is_rank(term.front()) && contains(term, '.'))
    throw InputError("moves must start from 1.");
  if (parse_square(term)) {
    throw InputError(fmt::format(
        "a square needs its piece; write P{} for a white pawn or p{} for a black one, or 1.{} for a move",
        term, term, term));
  }
  if (term.empty()) throw InputError("a piece and a place should follow");
  const PieceSet pieces = take_ppn_symbol(term);
  const Bitboard squares = parse_place(term);
  if (!negated && squares.several()) {
    sketch.zones.push_back({pieces, squares});
    return;
  }
  for (const Square square : squares) {
    PieceSet& allowed = sketch.pattern[square];
    allowed = allowed & (negated ? ~pieces : pieces);
    if (allowed.empty()) {
      throw InputError(fmt::format("it leaves nothing that {} could hold; for a choice write [QR]{}",
                                   name_of(square), name_of(square)));
    }
  }
}

void read_side(std::string_view text, Color color, Material& material) {
  while (!(text = trim(text)).empty()) {
    const std::optional<Role> role = parse_role(to_upper(text.front()));
    if (!role) {
      throw InputError(fmt::format("'{}' among the {} pieces is not one of K, Q, R, B, N and P",
                                   first_character(text), name_of(color)));
    }
    text.remove_prefix(1);
    const std::size_t piece = index(make_piece(color, *role));
    const bool any_number = consume(text, "*");
    const bool open_ended = any_number || consume(text, "+");
    const auto raise = [](std::uint8_t& count, int by) {
      count = static_cast<std::uint8_t>(std::min<int>(count + by, Material::unlimited));
    };
    raise(material.least[piece], any_number ? 0 : 1);
    raise(material.most[piece], open_ended ? Material::unlimited : 1);
  }
  // `RP v R` means with kings. It also fits a side that has none, as in Horde.
  std::uint8_t& most_kings = material.most[index(make_piece(color, Role::king))];
  most_kings = std::max<std::uint8_t>(most_kings, 1);
}

}  // namespace

Bitboard parse_place(std::string_view text) {
  const bool is_zone = consume(text, "@");
  if (const std::optional<Square> square = parse_square(to_lower(text))) return Bitboard(*square);
  if (!is_zone) throw InputError("a square such as f7, or @ and a zone, should follow the piece");
  if (text.size() == 1 && is_file(text[0])) return Bitboard::file(text[0] - 'a');
  if (text.size() == 1 && is_rank(text[0])) return Bitboard::rank(text[0] - '1');
  const std::vector<std::string_view> corners = split(text, ':');
  const std::optional<Square> first = parse_square(corners.front());
  const std::optional<Square> second = parse_square(corners.back());
  if (corners.size() != 2 || !first || !second) {
    throw InputError("a zone is a file (@d), a rank (@7) or a rectangle (@f6:h8)");
  }
  return rectangle(*first, *second);
}

Material parse_material(std::string_view text) {
  const std::size_t versus = text.find_first_of("vV");
  if (versus == std::string_view::npos) {
    throw InputError(
        fmt::format("'{}' needs White's pieces, a v, then Black's, as in 'KRP* v KR'", excerpt(text)));
  }
  std::string_view black = text.substr(versus + 1);
  if (consume(black, "s")) consume(black, ".");
  Material material;
  read_side(text.substr(0, versus), Color::white, material);
  read_side(black, Color::black, material);
  return material;
}

Sketch parse_piece_list(std::string_view text) {
  const std::vector<std::string_view> terms = split_words(text, term_separators);
  if (terms.size() > most_terms)
    throw InputError(fmt::format("a piece list can have up to {} terms", most_terms));
  Sketch sketch;
  for (const std::string_view term : terms) {
    try {
      read_term(term, sketch);
    } catch (const InputError& error) {
      throw InputError(fmt::format("'{}': {}", excerpt(term), error.what()));
    }
  }
  return sketch;
}

std::optional<Square> first_listed_piece(std::string_view text) {
  for (const std::string_view term : split_words(text, term_separators)) {
    if (term.size() == 3 && parse_piece(term.front()).value_or(Piece::none) != Piece::none)
      return parse_square(to_lower(term.substr(1)));
  }
  return std::nullopt;
}

std::string to_term(PieceSet pieces, Square square) { return to_ppn(pieces) + name_of(square); }

std::string to_term(const Zone& zone) {
  const Square first = zone.squares.first();
  const std::string symbol = to_ppn(zone.pieces) + "@";
  if (zone.squares == Bitboard::file(first.file())) return symbol + file_letter(first.file());
  if (zone.squares == Bitboard::rank(first.rank())) return symbol + rank_digit(first.rank());
  return symbol + name_of(first) + ":" + name_of(zone.squares.last());
}

std::string to_piece_list(const Sketch& sketch, bool with_empty_squares) {
  std::vector<std::string> terms;
  const auto add_squares = [&](const auto& wanted) {
    for (const Square square : sketch.pattern.constrained()) {
      if (wanted(sketch.pattern[square].single())) terms.push_back(to_term(sketch.pattern[square], square));
    }
  };
  for (const char letter : std::string_view("KQRBNPkqrbnp")) {
    add_squares([letter](std::optional<Piece> piece) { return piece == parse_piece(letter); });
  }
  add_squares([](std::optional<Piece> piece) { return !piece; });
  for (const Zone& zone : sketch.zones) terms.push_back(to_term(zone));
  if (with_empty_squares) add_squares([](std::optional<Piece> piece) { return piece == Piece::none; });
  return fmt::format("{}", fmt::join(terms, " "));
}

}  // namespace dejaboard::engine
