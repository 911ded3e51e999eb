#pragma once

#include <string>
#include <string_view>

namespace dejaboard::engine {

/// Spells one move of chess.com's TCN, two characters, as `parse_san` reads it: `e2e4`, `a7b8q`, `N@f3`.
/// Gives an empty text if the characters are no move.
std::string tcn_to_uci(std::string_view code);

}  // namespace dejaboard::engine
