#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chess/annotations.hpp"
#include "notation/move_notes.hpp"
#include "notation/pgn/folding.hpp"
#include "notation/pgn/lexer.hpp"
#include "notation/piece_letters.hpp"

namespace dejaboard::engine {

struct RecordProblem {
  /// Problems of one kind are summarised together.
  enum class Kind : std::uint8_t {
    illegal_move,
    ambiguous_move,
    unreadable_move,
    /// The piece letters are of no one language, or could be of several.
    foreign_letters,
    unclosed_bracket,
    bad_header,
    not_a_game,
    too_large,
    cut_off,
    /// These two leave the main line whole.
    faulty_variation,
    too_many_variations,
  };
  Kind kind = Kind::unreadable_move;
  /// Where in the record it lies.
  std::size_t offset = 0;
  std::string message;
};

/// With a game and a problem, the game is truncated. With a problem alone, the record is skipped.
struct ReadGame {
  std::optional<Game> game;
  std::optional<RecordProblem> problem;
  /// Empty on the plain path.
  Fold fold{};
  /// That of the main line's piece letters.
  const Language* language = &english();
  /// Whether a move of the main line begins with `P`.
  bool has_letter_p = false;
  /// The clocks of the main line's first moves, but for those in `fold`. See `main_line_clocks`.
  std::vector<Tenths> clocks{};
  /// Only `read_record` fills in these two.
  Annotations annotations{};
  std::vector<RecordProblem> variation_problems{};
};

/// Reads one game's text, in the language in which its main line is legal. Variations are passed over
/// unchecked, unless they are needed to tell two languages apart.
ReadGame read_pgn_game(std::string_view text, ReadingPath path = ReadingPath::tuned);

/// The clocks of the main line's first moves. There must be a game.
std::vector<Tenths> main_line_clocks(const ReadGame& read);

}  // namespace dejaboard::engine
