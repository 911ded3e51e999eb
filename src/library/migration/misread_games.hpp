// Earlier releases misread or cut short the games that have another language's piece letters. Their true
// moves may show them to be copies of other games, or to be no copies of the games that they were grouped
// with.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <utility>

#include "dejaboard/stop.hpp"
#include "library/migration/old_format.hpp"

namespace dejaboard::engine {

/// A copy's segment, by its place in a list, and its slot.
using OldPlace = std::pair<std::size_t, Slot>;

/// Returns an id for each copy whose record now gives other moves than were stored. That is the id of the
/// game that it is a copy of, or else its old one unless another game has that. `wrong_ids` are the copies of
/// each segment that are about to lose their ids for another reason.
std::map<OldPlace, GameId> ids_of_misread_games(std::span<const OldSegment> segments,
                                                std::span<const SlotSet> wrong_ids, const Stop& stop);

}  // namespace dejaboard::engine
