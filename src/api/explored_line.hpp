// The line of moves that an opening explorer shows.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "dejaboard/stop.hpp"

namespace dejaboard::engine {

/// Each position's pattern repeats the moves before it, so the answer grows with the square of this.
inline constexpr std::size_t longest_explored_line = 600;

/// Returns the positions that lead to `board`, those after the further moves `ahead`, and the legal moves on
/// `board`. That is a whole board in any notation. If it does not say whose turn it is, either side may move.
/// Throws `InputError` in the field `board` or `ahead`.
std::string explored_line_json(std::string_view board, std::string_view ahead, const Stop& stop);

}  // namespace dejaboard::engine
