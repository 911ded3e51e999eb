// A lean record has only a game's tags, and of those that the game's header repeats, only their places.
// docs/library.md has the format.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// Replaces `lean` with the record of `pgn`, from which `game` was read.
void make_lean(std::string_view pgn, const Game& game, std::string& lean);

/// The tags and the main line. Throws `InputError` if `lean` is no such record.
std::string pgn_of_lean(std::string_view lean, const Game& game);

/// A hash of all that `pgn_of_lean` rests on.
std::uint64_t lean_digest(std::string_view lean, const Game& game);

}  // namespace dejaboard::engine
