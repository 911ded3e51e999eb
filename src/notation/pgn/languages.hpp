// Working out in which language a game's piece letters are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "chess/game.hpp"
#include "notation/piece_letters.hpp"

namespace dejaboard::engine {

/// The piece letters that a game's main line uses, or its variations. It points into the text.
class UsedLetters {
 public:
  enum class Part : std::uint8_t { main_line, variations };
  UsedLetters(std::string_view pgn, Part part);

  /// How many of the moves have a letter that the language lacks. In English `P` may be a pawn, but not in a
  /// text that writes other pawn moves without it.
  std::size_t unknown_to(const Language& language) const;

  /// The languages other than English that lack the fewest of the letters. Of those that would read them all
  /// alike, it has the first. It is empty unless something suggests another language, so that a slip in an
  /// English game is not read as a foreign move.
  std::vector<const Language*> foreign_candidates() const;

  /// Whether any of the letters is not English.
  bool has_foreign() const;

 private:
  /// The English letter for each that is used, or `?`.
  std::string meanings_in(const Language& language) const;

  std::map<std::string_view, std::size_t> pieces_;
  std::map<std::string_view, std::size_t> promotions_;
  bool has_bare_pawn_move_ = false;
};

/// How many moves of the variations are legal in a language. `game` was read from `pgn`.
std::size_t legal_variation_moves(std::string_view pgn, const Game& game, const Language& language);

/// The language of the variations. It is that of the `main_line` unless one other plainly fits better, as
/// when someone has annotated a downloaded game.
const Language& language_of_variations(std::string_view pgn, const Game& game, const Language& main_line);

}  // namespace dejaboard::engine
