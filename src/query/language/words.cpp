#include "query/language/words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "notation/piece_list.hpp"
#include "notation/ppn.hpp"
#include "notation/symbols.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::array<SetFunction, 15> set_functions{{
    {"count", Term::Op::count, 1, true},
    {"value", Term::Op::value, 1, true},
    {"exchange", Term::Op::exchange, 2, true},
    {"gain", Term::Op::gain, 2, true},
    {"legal", Term::Op::legal, 1},
    {"hanging", Term::Op::hanging, 1},
    {"around", Term::Op::around, 1},
    {"up", Term::Op::up, 1},
    {"down", Term::Op::down, 1},
    {"left", Term::Op::left, 1},
    {"right", Term::Op::right, 1},
    {"above", Term::Op::above, 1},
    {"below", Term::Op::below, 1},
    {"between", Term::Op::between, 2},
    {"xray", Term::Op::xray, 3},
}};

constexpr std::array<std::string_view, 15> other_functions{
    "move",  "captured", "turn", "motif", "next",   "previous", "later",  "earlier",
    "lasts", "stays",    "won",  "after", "before", "clock",    "comment"};

std::optional<Term> named_set(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, Term::Op>, 6> plain{{
      {"from", Term::Op::from},
      {"to", Term::Op::to},
      {"taken", Term::Op::taken},
      {"passed", Term::Op::passed},
      {"isolated", Term::Op::isolated},
      {"doubled", Term::Op::doubled},
  }};
  for (const auto& [word, op] : plain) {
    if (name == word) return Term{op};
  }
  if (name == "white" || name == "black")
    return Term::holding(PieceSet::of(name == "white" ? Color::white : Color::black));
  if (name == "empty") return Term::holding(PieceSet(Piece::none));
  if (name == "light" || name == "dark")
    return Term::holding(PieceSet::anything(), name == "light" ? Bitboard::light() : ~Bitboard::light());
  return std::nullopt;
}

Bitboard squares_named(std::string_view place) {
  if (place.empty()) return Bitboard::all();
  if (place == "@light" || place == "@dark")
    return place == "@light" ? Bitboard::light() : ~Bitboard::light();
  return parse_place(contains(place, ':') && !place.starts_with('@') ? "@" + std::string(place)
                                                                     : std::string(place));
}

bool begins_with_square(std::string_view word) {
  return word.starts_with('@') || parse_square(word.substr(0, 2));
}

}  // namespace

const SetFunction* set_function(std::string_view name) {
  const auto found = std::find_if(set_functions.begin(), set_functions.end(),
                                  [&](const SetFunction& each) { return each.name == name; });
  return found == set_functions.end() ? nullptr : &*found;
}

bool is_function(std::string_view name) {
  return set_function(name) != nullptr ||
         std::find(other_functions.begin(), other_functions.end(), name) != other_functions.end();
}

std::optional<Condition> truth_named(std::string_view name) {
  if (name == "check") return Condition{Check()};
  if (name == "mate" || name == "checkmate") return Condition{Mate()};
  if (name == "drawn") return Condition{HasResult{Result::draw}};
  if (name == "stalemate") return Condition{Stalemate()};
  return name == "final" ? std::optional(Condition{Final()}) : std::nullopt;
}

Term term_named(std::string_view word) {
  constexpr int largest = 1'000'000;
  if (std::all_of(word.begin(), word.end(), is_digit)) {
    const int number = parse_number(word).value_or(largest + 1);
    if (number > largest) throw InputError(fmt::format("a number can be up to {}", with_commas(largest)));
    return {.op = Term::Op::literal, .number = number};
  }
  if (std::optional<Term> named = named_set(to_lower(word))) return std::move(*named);
  if (begins_with_square(word)) return Term::holding(PieceSet::anything(), squares_named(word));
  if (word.size() > 2 && contains(word, 'x') && is_rank(word.back()))
    throw InputError(fmt::format("a move is written move({})", excerpt(word)));
  const bool is_piece = word.starts_with('[') || (contains("KQRBNPkqrbnpOo0", word.front()) &&
                                                  (word.size() == 1 || begins_with_square(word.substr(1))));
  if (!is_piece) {
    throw InputError(
        fmt::format("'{}' is not known; a piece (N, [QR]), a square (f7, @d), both (Nf7), white, black, "
                    "empty, from, to, passed, "
                    "check, mate, final or a function such as count, move or later would fit",
                    excerpt(word)));
  }
  const PieceSet pieces = take_ppn_symbol(word);
  if (pieces.empty()) throw InputError("this choice leaves no piece");
  return Term::holding(pieces, squares_named(word));
}

}  // namespace dejaboard::engine
