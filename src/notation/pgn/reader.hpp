#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "notation/pgn/folding.hpp"
#include "notation/pgn/lexer.hpp"

namespace dejaboard::engine {

struct RecordProblem {
  /// Problems of one kind are summarised together.
  enum class Kind : std::uint8_t {
    illegal_move,
    ambiguous_move,
    unreadable_move,
    foreign_letters,
    unclosed_bracket,
    bad_header,
    not_a_game,
    too_large,
    cut_off,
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
};

/// Reads one game's text. Variations are passed over unchecked.
ReadGame read_pgn_game(std::string_view text, ReadingPath path = ReadingPath::tuned);

}  // namespace dejaboard::engine
