#include "notation/move_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "notation/pgn/notes.hpp"
#include "notation/symbols.hpp"

namespace dejaboard::engine {
namespace {

using MoveKind = MovePattern::Kind;

bool drop_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

/// Removes `N`, `[RB]` or `*` from the front of `text`, and returns those pieces in both colours. Returns
/// none if the text begins with anything else.
PieceSet take_roles(std::string_view& text) {
  if (consume(text, "*")) return PieceSet::any_piece();
  if (const std::optional<Role> role = text.empty() ? std::nullopt : parse_role(text.front())) {
    text.remove_prefix(1);
    return PieceSet::of(*role);
  }
  PieceSet pieces;
  if (!consume(text, "[")) return pieces;
  for (; !consume(text, "]"); text.remove_prefix(1)) {
    const std::optional<Role> role = text.empty() ? std::nullopt : parse_role(text.front());
    if (!role) throw InputError("a choice of pieces is written like [RB]");
    pieces = pieces | PieceSet::of(*role);
  }
  return pieces;
}

/// Removes `12.`, `12...` or `...` from the front of `word`, and notes the number and the side in `move`.
void take_number(std::string_view& word, RecalledMove& move) {
  const std::size_t digits = std::min(word.find_first_not_of("0123456789"), word.size());
  const std::size_t end = std::min(word.find_first_not_of('.', digits), word.size());
  if (end == digits) return;
  if (digits > 0) {
    constexpr int highest = 1'000'000;
    move.number = parse_number(word.substr(0, digits)).value_or(0);
    if (move.number < 1 || move.number > highest) throw InputError("no move has that number");
  }
  move.pattern.movers = PieceSet::of(digits > 0 && end == digits + 1 ? Color::white : Color::black);
  move.is_surely_a_move = true;
  word.remove_prefix(end);
}

void take_promotion(std::string_view& word, MovePattern& pattern) {
  const bool is_glued =
      word.size() > 2 && is_rank(word[word.size() - 2]) && contains("QRBNKqrn", word.back());
  const std::size_t sign = word.find('=');
  if (sign == std::string_view::npos && !is_glued) return;
  std::string letters(word.substr(is_glued ? word.size() - 1 : sign + 1));
  for (char& letter : letters) letter = to_upper(letter);
  std::string_view rest = letters;
  pattern.promotions = take_roles(rest) & ~PieceSet::of(Role::pawn);
  if (pattern.promotions.empty() || !rest.empty()) throw InputError("Q, R, B, N or * should follow the =");
  word = word.substr(0, is_glued ? word.size() - 1 : sign);
}

/// Reads what stands between the piece and the destination, such as `bx` in `Nbxd2`.
void read_origin(std::string_view text, MovePattern& pattern) {
  if (!text.empty() && is_file(text.front())) {
    pattern.from &= Bitboard::file(text.front() - 'a');
    text.remove_prefix(1);
  }
  if (!text.empty() && is_rank(text.front())) {
    pattern.from &= Bitboard::rank(text.front() - '1');
    text.remove_prefix(1);
  }
  pattern.captures = consume(text, "x") || consume(text, ":");
  if (!pattern.captures && consume(text, "@")) pattern.kind = MoveKind::drop;
  if (!pattern.captures) consume(text, "-");
  if (text.empty()) return;
  throw InputError(contains("kqrnp", text.front())
                       ? "a piece's letter is a capital, for either side"
                       : "a move is written like Nf7, Rxe1+, exd5, e8=N, O-O or Q*#");
}

/// Programs write castling as the king's move, `e1g1`, or as the king going to its rook, `e1h1`.
void allow_castling(MovePattern& pattern) {
  if (pattern.kind != MoveKind::piece_move || pattern.captures || !pattern.promotions.empty() ||
      pattern.from.several() || pattern.to.several() || (pattern.movers & PieceSet::of(Role::king)).empty())
    return;
  const Square from = pattern.from.first();
  const Square to = pattern.to.first();
  if (from.file() != 4 || (from.rank() != 0 && from.rank() != 7) || to.rank() != from.rank()) return;
  if (to.file() >= 6) pattern.castlings = Bitboard(Square(6, from.rank()));
  if (to.file() == 2 || to.file() == 0) pattern.castlings = Bitboard(Square(2, from.rank()));
}

void read_piece_move(std::string_view word, MovePattern& pattern) {
  take_promotion(word, pattern);
  const bool is_bare_star = word == "*";
  PieceSet pieces = take_roles(word);
  if (!is_bare_star || !pattern.promotions.empty()) pattern.kind = MoveKind::piece_move;
  if (const auto square = parse_square(word.substr(word.size() < 2 ? 0 : word.size() - 2))) {
    pattern.to = Bitboard(*square);
    word.remove_suffix(2);
  } else if (!is_bare_star && !drop_suffix(word, "*")) {
    throw InputError("a move ends with its square, or with * for any");
  }
  read_origin(word, pattern);
  // Two squares without a letter, as in g1f3, may be any piece's.
  if (pieces.empty()) pieces = pattern.from.several() ? PieceSet::of(Role::pawn) : PieceSet::any_piece();
  if (!pattern.promotions.empty()) pieces = pieces & PieceSet::of(Role::pawn);
  if (pieces.empty()) throw InputError("only a pawn promotes");
  pattern.movers = pattern.movers & pieces;
}

void read_recalled_move(std::string_view word, RecalledMove& move) {
  const std::size_t written = word.size();
  std::string mark;
  while (!word.empty() && contains("+#!?", word.back())) {
    if (contains("!?", word.back())) mark.insert(0, 1, word.back());
    move.mates |= word.back() == '#';
    move.checks |= word.back() == '+';
    word.remove_suffix(1);
  }
  // People add a third mark for emphasis.
  move.mark = parse_nag(mark.substr(0, 2)).value_or(0);
  MovePattern& pattern = move.pattern;
  const bool is_en_passant = drop_suffix(word, "e.p.") || drop_suffix(word, "e.p") || drop_suffix(word, "ep");
  std::string castling = to_lower(word);
  replace_all(castling, "0", "o");
  if (castling == "o-o" || castling == "o-o-o") {
    pattern.kind = MoveKind::castling;
    pattern.to = Bitboard::file(castling == "o-o" ? 6 : 2);
  } else if (!word.empty() || !(is_en_passant || move.mark != 0)) {
    read_piece_move(word, pattern);
  }
  if (is_en_passant) pattern.kind = MoveKind::en_passant;
  allow_castling(pattern);
  // A mark alone may be punctuation, or a pattern's `?f7` typed with a space.
  if (word.empty() && !is_en_passant) return;
  move.is_surely_a_move |= written != word.size() || pattern.captures || pattern.to.several() ||
                           pattern.from != Bitboard::all() || !pattern.promotions.empty() ||
                           word.starts_with('*');
}

/// Whether the word is like `exd6`, so that an `e.p.` after it belongs to the same move.
bool is_pawn_capture(std::string_view word) {
  word = word.substr(word.rfind('.') + 1);
  return word.size() == 4 && is_file(word[0]) && word[1] == 'x' && (word[3] == '3' || word[3] == '6');
}

std::vector<std::string> move_words(std::string text) {
  for (const auto& [typeset, typed] : {std::pair{"…", "..."},
                                       {"×", "x"},
                                       {"–", "-"},
                                       {"\u00a0", " "},
                                       {"♔", "K"},
                                       {"♕", "Q"},
                                       {"♖", "R"},
                                       {"♗", "B"},
                                       {"♘", "N"},
                                       {"♙", "P"},
                                       {"♚", "K"},
                                       {"♛", "Q"},
                                       {"♜", "R"},
                                       {"♝", "B"},
                                       {"♞", "N"},
                                       {"♟", "P"}})
    replace_all(text, typeset, typed);
  std::vector<std::string> words;
  for (const std::string_view word : split_words(text, " ,\t\r\n")) {
    const bool continues =
        !words.empty() && (words.back().find_first_not_of("0123456789.") == std::string::npos ||
                           word.find_first_not_of("!?") == std::string_view::npos ||
                           (word.starts_with("e.p") && is_pawn_capture(words.back())));
    (continues ? words.back() : words.emplace_back()).append(word);
  }
  return words;
}

}  // namespace

std::vector<RecalledMove> parse_recalled_moves(std::string_view text) {
  const std::vector<std::string> words = move_words(std::string(text));
  if (words.empty()) throw InputError("give a move, such as Nxf7+");
  if (words.size() > most_recalled_moves)
    throw InputError(fmt::format("a sequence can have up to {} moves", most_recalled_moves));
  std::vector<RecalledMove> moves;
  for (const std::string& whole : words) {
    try {
      std::string_view word = whole;
      take_number(word, moves.emplace_back());
      read_recalled_move(word, moves.back());
    } catch (const InputError& error) {
      throw InputError(fmt::format("'{}': {}", excerpt(whole), error.what()));
    }
  }
  return moves;
}

}  // namespace dejaboard::engine
