// Rewriting a game's moves, comments and variations in the standard's form.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chess/game.hpp"
#include "notation/pgn/lexer.hpp"
#include "notation/pgn/lines.hpp"

namespace dejaboard::engine {

/// A comment to put after the move that leads to a position.
struct PgnMark {
  LinePlace place;
  std::string_view comment;
};

struct TidyMovetext {
  /// It ends with the game's result.
  std::string text;
  /// The tags that came before it, and the result as it was written. They point into the PGN.
  std::vector<PgnTag> tags;
  std::string_view ending;
};

/// `game` is what was read from `pgn`. Only the tokens that need it are changed, so that the layout survives.
TidyMovetext tidy_movetext(std::string_view pgn, const Game& game, std::optional<PgnMark> mark);

}  // namespace dejaboard::engine
