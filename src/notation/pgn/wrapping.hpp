#pragma once

#include <string>

namespace dejaboard::engine {

/// PGN's export format has lines of fewer than 80 characters.
inline constexpr std::size_t longest_pgn_line = 79;

/// Breaks the lines of movetext that are too long, and leaves the others as they are. A word that is longer
/// than a line stays whole, and so does a `;` comment or a `%` line.
std::string wrap_movetext(std::string movetext);

}  // namespace dejaboard::engine
