// A game's moves with their notes, as JSON and as a table.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "api/forms/arrow.hpp"
#include "base/json.hpp"
#include "collection/snapshot.hpp"
#include "dejaboard/stop.hpp"

namespace dejaboard::engine {

/// A game's JSON, followed by `start_fen`, the notes before the first move, `moves` and `variations`.
std::string json_line_with_moves(GamePlace place, Json game, const Stop& stop);

std::vector<TableField> move_fields();
/// A row for each move of those games' main lines, and perhaps of their variations.
std::vector<Column> move_columns(std::span<const GamePlace> places, bool with_variations, const Stop& stop);

}  // namespace dejaboard::engine
