#pragma once

#include <optional>

#include "cli/terminal.hpp"
#include "dejaboard/games.hpp"

namespace dejaboard {

/// The hits or their summary, with what would help: notes, advice where there are none, and a question where
/// there are many.
void write_for_reading(const Results& results, const Query& query, std::optional<bool> boards, Output& output,
                       const Stop& stop);

/// A sentence on how many games match only in variations. It is empty if none does.
std::string variations_note(const Results& results, const Query& query);

}  // namespace dejaboard
