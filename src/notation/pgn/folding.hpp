#pragma once

#include <string>
#include <string_view>

#include "chess/game.hpp"

// Folding removes the moves from a game's stored text. A library already has them as steps, and with one more
// byte a move, its spelling, their text can be restored exactly. docs/library.md has the format, which must
// never change.
namespace dejaboard::engine {

/// How one move was written.
struct Spelling {
  /// 0 for no sign, 1 for `+`, 2 for `#`.
  unsigned sign = 0;
  unsigned captures = 0;
  /// How the origin is written: 0 not at all, 1 by its file (`Nbd2`), 2 by its rank (`N1d2`).
  unsigned origin = 0;
  /// What comes before the move. 0 is a space and 1 a line end. 2 to 4 are a space and the move number,
  /// followed by nothing, a space or a line end. 5 to 7 are the same with a line end before the number.
  unsigned lead = 0;

  static constexpr unsigned plain_lead(bool after_line_end) { return static_cast<unsigned>(after_line_end); }
  static constexpr unsigned numbered_lead(bool after_line_end, unsigned gap) {
    return 2 + 3 * plain_lead(after_line_end) + gap;
  }
  /// For the character after a move's number: 1 for a space, 2 for a line end, else 0.
  static constexpr unsigned gap_for(char next) {
    return static_cast<unsigned>(next == ' ') + 2 * static_cast<unsigned>(next == '\n');
  }

  char byte() const { return static_cast<char>(sign | captures << 2U | origin << 3U | lead << 5U); }
  static Spelling of(char byte);
  /// The move's text, without the lead.
  std::string word_for(const Position& position, Move move) const;
};

/// The part of a game's text that its first moves and their spellings can replace.
struct Fold {
  std::size_t begin = 0;
  std::size_t length = 0;
  std::string spellings;
  /// `Unclocked::trails`. With any, the folded text is a record of the kind `clocked_pgn`.
  std::string trails{};
};

void fold_pgn(std::string_view text, const Fold& fold, std::string& folded);
/// Throws `InputError` if `folded` is not of this game.
std::string unfold_pgn(std::string_view folded, const Game& game, bool has_trails = false);

}  // namespace dejaboard::engine
