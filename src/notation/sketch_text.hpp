#pragma once

#include <string_view>

#include "chess/sketch.hpp"

namespace dejaboard {

/// Reads a pattern in any notation, told by its shape. An empty text constrains nothing.
/// With `pieces_only`, the empty squares of a whole board are unknown. Throws `InputError`.
Sketch parse_sketch(std::string_view text, bool pieces_only = false);

}  // namespace dejaboard
