// The letters that other languages have for the pieces: `Sf3`, `Cf3`, `Pf3` and `Кf3` are all `Nf3`.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "chess/board.hpp"

namespace dejaboard::engine {

struct Language {
  std::string_view name;
  /// For the king, queen, rook, bishop and knight. A `|` stands between two ways to write one letter.
  std::array<std::string_view, 5> letters;

  /// The English letter for one of this language's.
  std::optional<char> english_for(std::string_view letter) const;
};

/// English comes first. Languages that have the same letters are listed once.
std::span<const Language> languages();
inline const Language& english() { return languages().front(); }

/// The letters, of any language, for the piece that moves and the piece that a pawn becomes. Each is a part
/// of the word, or empty.
struct MoveLetters {
  std::string_view piece;
  std::string_view promotion;
};
MoveLetters letters_of(std::string_view word);

/// The move with English letters. Returns nothing if the language has no such piece. A promotion may be in
/// English already, as programs often leave it.
std::optional<std::string> in_english(std::string_view word, const Language& language);

}  // namespace dejaboard::engine
