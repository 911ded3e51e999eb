// Takes a comment apart into its words and its commands, such as `[%clk 0:02:59.9]` and `[%cal Ge2e4]`.
#pragma once

#include <string_view>

#include "notation/move_notes.hpp"

namespace dejaboard::engine {

/// Reads `1:02:03.4` or `2:03`. Any other text gives `no_clock`.
Tenths parse_clock(std::string_view text);

/// The last clock that a comment gives, or `no_clock`.
Tenths clock_in(std::string_view comment);

/// Adds a comment, without its braces, to a move's notes.
void add_comment(std::string_view comment, MoveNotes& notes);

}  // namespace dejaboard::engine
