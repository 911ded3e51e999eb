#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// Spells one move of chess.com's TCN, two characters, as `parse_san` reads it: `e2e4`, `a7b8q`, `N@f3`.
/// Returns an empty text if the characters are no move.
std::string tcn_to_uci(std::string_view code);

/// A game from chess.com or Lichess, converted to PGN so that one reader serves every source.
struct ServiceGame {
  std::string pgn;
  std::string url;
  /// The speed that the site states, which overrides a guess from the time control.
  std::optional<Speed> speed;
  Ending ending = Ending::unknown;
};

/// Reads one JSON object from either site. Throws `InputError` if it is not a game.
ServiceGame parse_service_game(std::string_view json);

}  // namespace dejaboard::engine
