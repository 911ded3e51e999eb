#pragma once

#include <string>
#include <string_view>

namespace dejaboard::engine {

/// Cleans up a pasted board so that the parsers can read it. It handles typographic spaces, quotes, a `FEN:`
/// label, underscores for spaces, figurines, and the address of an analysis board or editor on either site.
/// Throws `InputError` for an address that holds no board.
std::string as_typed(std::string_view pasted);

}  // namespace dejaboard::engine
