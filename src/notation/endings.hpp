// The words for how a game ended.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "chess/ending.hpp"

namespace dejaboard::engine {

/// By `Ending`. The first is empty.
inline constexpr std::array<std::string_view, 10> ending_names{
    "",          "mate",       "stalemate", "time",        "resignation",
    "agreement", "repetition", "material",  "fifty-moves", "abandoned"};

std::string_view to_string(Ending ending);

/// One of `ending_names`, or a usual word for it such as `checkmate`.
std::optional<Ending> parse_ending(std::string_view name);

/// Reads a `Termination` tag, or a site's code for a result or status.
Termination parse_termination(std::string_view text);

}  // namespace dejaboard::engine
