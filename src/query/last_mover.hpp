// What a search says about which side has just moved. Colours are as the search draws them.
#pragma once

#include <optional>
#include <span>

#include "query/condition.hpp"

namespace dejaboard::engine {

/// The side that has just moved, if the conditions name it, as `turn(black)` and `move(...b5)` do.
std::optional<Color> named_mover(std::span<const Condition> conditions);

/// The side that has just moved, if the drawn pieces rule out the other. For example, a black knight stands
/// on the move's square, or the white king is in check. `is_mate` says that one king is checkmated.
std::optional<Color> drawn_mover(const AllOf& position, bool is_mate);

/// The side that has probably just moved, when only one king is drawn: it is the king that is mated, or that
/// has castled.
std::optional<Color> likely_mover(const AllOf& position, bool is_mate);

/// Whether the conditions hold only at a checkmate.
bool requires_mate(std::span<const Condition> conditions);

}  // namespace dejaboard::engine
