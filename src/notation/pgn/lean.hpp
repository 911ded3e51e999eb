// A lean record keeps a game's tags and drops its movetext. A tag whose value can be rebuilt from the game's
// header is stored as one byte. docs/library.md has the format.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// Replaces `lean` with the record of `pgn`, from which `game` was read.
void make_lean(std::string_view pgn, const Game& game, std::string& lean);

/// Returns PGN with the tags and the main line. Throws `InputError` if `lean` is not a valid lean record.
std::string pgn_of_lean(std::string_view lean, const Game& game);

/// A hash of everything that `pgn_of_lean` uses.
std::uint64_t lean_digest(std::string_view lean, const Game& game);

}  // namespace dejaboard::engine
