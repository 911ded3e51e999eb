#include "notation/ppn.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "notation/symbols.hpp"

namespace dejaboard::engine {
namespace {

/// Widest first, so that writing a set picks few symbols.
constexpr std::string_view pattern_symbols = "?0OoKQRBNPkqrbnp-";

std::optional<PieceSet> meaning_of(char symbol) {
  switch (symbol) {
    case '?': return PieceSet::anything();
    case '0': return PieceSet::any_piece();
    case 'O': return PieceSet::of(Color::white);
    case 'o': return PieceSet::of(Color::black);
    case '-': return PieceSet(Piece::none);
    default: break;
  }
  if (const std::optional<Piece> piece = parse_piece(symbol)) return PieceSet(*piece);
  return std::nullopt;
}

PieceSet take_plain_symbol(std::string_view& text) {
  const std::optional<PieceSet> set = meaning_of(text.front());
  if (!set) {
    throw InputError(
        fmt::format("'{}' is not a pattern symbol; {}", first_character(text),
                    is_digit(text.front())
                        ? "digits belong to FEN, so write - for each empty square or ? for each unknown one"
                        : "use KQRBNP (White), kqrbnp (Black), ? (unknown), - (empty), O, o or 0"));
  }
  text.remove_prefix(1);
  return *set;
}

std::string symbols_covering(PieceSet set) {
  std::string text;
  for (const char symbol : pattern_symbols) {
    const PieceSet part = meaning_of(symbol).value_or(PieceSet());
    if ((set & part) != part) continue;
    text += symbol;
    set = set & ~part;
  }
  return text;
}

void read_rank(std::string_view text, int rank, Pattern& pattern) {
  int file = 0;
  for (std::string_view rest = text; !rest.empty(); ++file) {
    try {
      const PieceSet set = take_ppn_symbol(rest);
      if (file < 8) pattern[Square(file, rank)] = set;
    } catch (const InputError& error) {
      const std::string place = file < 8 ? ", square " + name_of(Square(file, rank)) : "";
      throw InputError(fmt::format("rank {} ({}){}: {}", rank + 1, excerpt(text), place, error.what()));
    }
  }
  if (file != 8) {
    throw InputError(fmt::format("rank {} ({}) has {}, not 8", rank + 1, excerpt(text),
                                 counted(static_cast<std::size_t>(file), "square")));
  }
}

}  // namespace

PieceSet take_ppn_symbol(std::string_view& text) {
  if (!consume(text, "[")) return take_plain_symbol(text);
  const std::size_t close = text.find(']');
  if (close == std::string_view::npos) throw InputError("'[' opens a choice that no ']' closes");
  const std::string_view whole = text.substr(0, close);
  text.remove_prefix(close + 1);

  std::string_view inside = whole;
  const bool negated = consume(inside, "^");
  PieceSet set;
  while (!inside.empty()) set = set | take_plain_symbol(inside);
  if (set.empty()) throw InputError(fmt::format("the choice [{}] is empty", whole));
  if (negated) set = ~set;
  if (set.empty()) throw InputError(fmt::format("the choice [{}] allows nothing", excerpt(whole)));
  return set;
}

Pattern parse_ppn(std::string_view text) {
  const std::vector<std::string_view> ranks = split(text, '/');
  if (ranks.size() != 8) {
    throw InputError(fmt::format("a pattern has 8 ranks separated by '/', but this has {}", ranks.size()));
  }
  Pattern pattern;
  int rank = 7;
  for (const std::string_view symbols_of_rank : ranks) read_rank(trim(symbols_of_rank), rank--, pattern);
  return pattern;
}

std::string to_ppn(PieceSet set) {
  std::string members = symbols_covering(set);
  if (members.size() == 1) return members;
  const std::string others = symbols_covering(~set);
  const bool is_most = std::popcount(set.bits()) > 6 && others.size() + 1 < members.size();
  return is_most || members.empty() ? "[^" + others + "]" : "[" + members + "]";
}

std::string to_ppn(const Pattern& pattern) {
  std::string text;
  for (int rank = 7; rank >= 0; --rank) {
    for (int file = 0; file < 8; ++file) text += to_ppn(pattern[Square(file, rank)]);
    if (rank > 0) text += '/';
  }
  return text;
}

}  // namespace dejaboard::engine
