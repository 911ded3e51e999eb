// What a record holds besides its tags and its main line.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "chess/game.hpp"
#include "notation/move_notes.hpp"
#include "notation/pgn/lexer.hpp"

namespace dejaboard::engine {

/// The start of the comment with which exported PGN marks a hit. Such a comment does not count as the user's
/// note.
inline constexpr std::string_view own_mark = "Dejaboard ";

/// A comment token without its brackets or semicolon.
std::string_view comment_words(std::string_view comment);
bool is_own_mark(std::string_view words);

/// The standard's code for a sign that stands alone, such as `$16` for `±`. Empty for any other text.
std::string_view nag_of(std::string_view sign);

/// The code of a sign, or of a text such as `$16`.
std::optional<Nag> parse_nag(std::string_view text);
/// The usual sign for a code, or else a text such as `$165`.
std::string sign_of(Nag nag);

/// The evaluation that is glued to the end of a move, such as the `+-` of `Nf3+-`. Empty if there is none.
std::string_view glued_evaluation(std::string_view word);

/// The kind of notes that one token of movetext is.
Notes notes_in(const PgnToken& token);

}  // namespace dejaboard::engine
