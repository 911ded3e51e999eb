#include "words/notations.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "dejaboard/error.hpp"
#include "notation/addresses.hpp"
#include "notation/game_terms.hpp"
#include "notation/move_text.hpp"
#include "query/moments/judgements.hpp"
#include "query/options.hpp"

namespace dejaboard::engine {
namespace {

/// `Nf7`, `kh9`, `R@7`, `2.Nf6`: a few letters and a number, but no word, year or opening code.
bool looks_like_a_term(std::string_view word) {
  if (word.find_first_of("@[") != std::string_view::npos) return true;
  const std::size_t digit = word.find_last_of("0123456789");
  const auto letters = std::count_if(word.begin(), word.end(), is_letter);
  const bool is_code = word.size() == 3 && is_digit(word[1]) && is_digit(word[2]);
  const bool is_move_number = word.ends_with('.') && letters == 0;
  return is_move_number || contains(word, "O-O") ||
         (digit != std::string_view::npos && digit > 0 && is_letter(word[digit - 1]) && letters <= 4 &&
          !is_code && word.size() <= 10);
}

/// Moves may have comments between braces, variations, signs such as `$1` and a result.
bool looks_like_movetext(std::string text) {
  for (std::size_t open = text.find('{'); open != std::string::npos; open = text.find('{', open))
    text.erase(open, std::min(text.find('}', open), text.size()) - open + 1);
  const std::vector<std::string_view> words = split_words(text, " ,()");
  return std::all_of(words.begin(), words.end(),
                     [](std::string_view word) {
                       return looks_like_a_term(word) ||
                              std::none_of(word.begin(), word.end(), [](char c) { return is_letter(c); });
                     }) &&
         std::none_of(words.begin(), words.end(),
                      [](std::string_view word) { return parse_number(word).has_value(); });
}

bool looks_like_a_pattern(std::string_view text) {
  if (text.starts_with("1.")) return looks_like_movetext(std::string(text));
  constexpr std::ptrdiff_t slashes_of_a_board = 4;
  const std::vector<std::string_view> words = split_words(text, " ,\t\r\n");
  if (words.empty()) return false;
  return std::count(words[0].begin(), words[0].end(), '/') >= slashes_of_a_board ||
         words[0].starts_with("http") || (to_lower(words[0]).starts_with("fen") && contains(text, '/')) ||
         std::all_of(words.begin(), words.end(), looks_like_a_term);
}

/// Whether the text can only be moves. `c5 d5` can, but `Nf7 b4` may be a piece list with a mistake.
bool has_only_moves(std::string_view text) {
  try {
    const std::vector<RecalledMove> moves = parse_recalled_moves(text);
    const auto is_pawn_move = [](const RecalledMove& move) {
      return move.pattern.movers == PieceSet::of(Role::pawn);
    };
    return moves.size() == 1 ||
           (moves.front().number != 1 && std::all_of(moves.begin(), moves.end(), is_pawn_move));
  } catch (const InputError&) {
    return false;
  }
}

/// People write `Qg3!!` because they admire the move, and most records would not have the mark. In `*!!` the
/// mark is all that there is to look for.
void drop_marks_of_named_moves(SearchSpec& spec) {
  for (SearchClue& each : spec.clues) {
    auto* const played = std::get_if<clue::Moves>(&each);
    if (played == nullptr || !played->is_in_pattern) continue;
    std::string text = without_marks(played->text);
    if (played->text.find_first_of("!?") == std::string::npos || contains(text, '*')) continue;
    played->moves = parse_recalled_moves(text);
    played->text = std::move(text);
    // As a pattern, `Nf7` would be a knight that stands there.
    played->is_in_pattern = std::any_of(played->moves.begin(), played->moves.end(),
                                        [](const RecalledMove& move) { return move.is_surely_a_move; });
  }
}

bool try_pattern(std::string_view text, SearchSpec& spec) {
  try {
    SearchSpec with = spec;
    set_pattern(with, text);
    drop_marks_of_named_moves(with);
    spec = std::move(with);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

bool add_notation(std::string_view text, const LibraryView& library, SearchSpec& spec) {
  if (recognise_game_url(text) || parse_game_id(text)) {
    spec.add(clue::GameIs{library.game_at(text)});
    return true;
  }
  // A request has one pattern, so beside another these are only words.
  if (std::any_of(spec.clues.begin(), spec.clues.end(), is_in_pattern)) return false;
  const bool is_pattern_like = looks_like_a_pattern(text);
  // The reader of moves passes over words that it does not know, as in `1.b4 games that White won`.
  if ((is_pattern_like || !text.starts_with("1.")) && try_pattern(text, spec)) return true;
  if (!is_pattern_like) return false;
  if (try_pattern("1. " + std::string(text), spec)) return true;
  if (has_only_moves(text)) return false;
  try {
    set_pattern(spec, text);
  } catch (const InputError& error) {
    throw error.under("pattern");
  }
  return true;
}

}  // namespace dejaboard::engine
