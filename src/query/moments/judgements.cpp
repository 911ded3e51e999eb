#include "query/moments/judgements.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "notation/move_text.hpp"
#include "notation/pgn/notes.hpp"

namespace dejaboard::engine {

const Judgement& judgement_named(std::string_view name) {
  constexpr std::string_view hung = "hung-queen hung-rook hung-piece";
  // A player who is behind is often mated whatever they do.
  constexpr std::string_view allows_mate = "turn(black) and next(mate) and balance >= 0";
  static constexpr auto judgements = std::to_array<Judgement>(
      {{"brilliant", "a brilliant move (a sacrifice, or marked !!)", "!!", "sacrifice", "", "? ?? ?!"},
       {"good", "a good move (marked ! or !!)", "! !!"},
       {"interesting", "an interesting move (marked !?)", "!?"},
       {"dubious", "a dubious move (marked ?!)", "?!"},
       {"mistake", "a mistake (hangs a piece or mate, or marked ? or ?\?)", "? ??", hung, allows_mate,
        "! !! !?"},
       {"blunder", "a blunder (hangs a piece or mate, or marked ?\?)", "??", hung, allows_mate, "! !! !?"}});
  for (const Judgement& judgement : judgements) {
    if (judgement.name == name) return judgement;
  }
  throw InputError(
      fmt::format("'{}' should be brilliant, good, interesting, dubious, mistake or blunder", excerpt(name)));
}

std::string without_marks(std::string_view moves) {
  std::string plain;
  for (const std::string_view word : split_words(moves)) {
    std::string move(word);
    std::erase_if(move, [](char c) { return c == '!' || c == '?'; });
    if (move.empty() && !plain.empty()) continue;
    // Only a number, or nothing, stands before a mark that is for any move.
    const bool is_any =
        move.size() < word.size() && move.find_first_not_of("0123456789.+#") == std::string::npos;
    if (is_any) move.insert(std::min(move.find_first_of("+#"), move.size()), "*");
    plain += (plain.empty() ? "" : " ") + move;
  }
  return plain;
}

std::string first_mark(std::string_view moves) {
  const Nag mark = moves.empty() ? Nag{0} : parse_recalled_moves(moves).front().mark;
  return mark == 0 ? "" : sign_of(mark);
}

std::string with_mark(std::string_view moves, std::string_view mark) {
  std::string marked = moves.empty() ? "*" : without_marks(moves);
  return marked.insert(std::min(marked.find(' ', marked.find_first_not_of("0123456789. ")), marked.size()),
                       mark);
}

}  // namespace dejaboard::engine
