// What a record holds besides its tags and its main line.
#pragma once

#include <string_view>

#include "chess/game.hpp"
#include "notation/pgn/lexer.hpp"

namespace dejaboard::engine {

/// How the comment opens that marks a hit in PGN. It is no note of the user's.
inline constexpr std::string_view own_mark = "Dejaboard ";

/// A comment token without its brackets or semicolon.
std::string_view comment_words(std::string_view comment);
bool is_own_mark(std::string_view words);

/// What one token of movetext adds.
Notes notes_in(const PgnToken& token);

}  // namespace dejaboard::engine
