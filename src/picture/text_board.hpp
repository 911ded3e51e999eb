#pragma once

#include <string>
#include <string_view>

#include "dejaboard/options.hpp"
#include "picture/board_picture.hpp"

namespace dejaboard::engine {

/// The ranks with their numbers, the letters of the files, then lines for what a square has no room for:
/// choices, zones, the fill and the QR cells. Marked squares are in brackets, differing ones in parentheses.
std::string draw_text(const Diagram& diagram, TextStyle style, const BoardView& view = {},
                      std::string_view indent = "");

}  // namespace dejaboard::engine
