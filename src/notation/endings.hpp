// The words for how a game ended.
#pragma once

#include <array>
#include <string_view>

#include "chess/ending.hpp"

namespace dejaboard::engine {

/// By `Ending`. The first is empty.
inline constexpr std::array<std::string_view, 10> ending_names{
    "",          "mate",       "stalemate", "time",        "resignation",
    "agreement", "repetition", "material",  "fifty-moves", "abandoned"};

std::string_view to_string(Ending ending);

/// Reads a `Termination` tag, or a site's code for a result or status.
Termination parse_termination(std::string_view text);

}  // namespace dejaboard::engine
