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

/// Reads a `Termination` tag, in any of the languages of endings.txt, or a site's code for a result or
/// status. The players' names are passed over, and so is an ending that cannot have led to the header's
/// result.
Termination parse_termination(std::string_view text, const GameHeader& header = {});

/// The same for the words of a comment after the last move, such as `Black resigns`. Since that may be an
/// annotator's prose, only a plain statement counts.
Ending ending_in_comment(std::string_view comment, const GameHeader& header);

}  // namespace dejaboard::engine
