#pragma once

#include <string>
#include <string_view>

#include "chess/pattern.hpp"

namespace dejaboard::engine {

/// Takes one symbol, or one choice such as `[QR]` or `[^Pp]`, off the front of `text`, which is not
/// empty. Throws `InputError`.
PieceSet take_ppn_symbol(std::string_view& text);

/// Throws `InputError`, naming the rank and the symbol.
Pattern parse_ppn(std::string_view text);

/// A symbol or a short choice for a set.
std::string to_ppn(PieceSet set);
std::string to_ppn(const Pattern& pattern);

}  // namespace dejaboard::engine
