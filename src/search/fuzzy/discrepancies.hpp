#pragma once

#include <string>

#include "chess/game.hpp"
#include "query/fuzzy/fuzzy_clue.hpp"
#include "search/match.hpp"
#include "segment/lines.hpp"

namespace dejaboard::engine {

/// The discrepancy's words, followed by its fact about the game: `the date was 1987`.
std::string describe(const Discrepancy& discrepancy, const Game& game);
/// The same for one that `needs_position`. `position` is where the game or the line in `lane` fits.
std::string describe(const Discrepancy& discrepancy, Lane lane, const Match& position);

}  // namespace dejaboard::engine
