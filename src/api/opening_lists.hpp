// Lists of openings with their games. Each count is the number of games that choosing that name finds.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "dejaboard/stop.hpp"
#include "dejaboard/summary.hpp"
#include "query/game_filter.hpp"
#include "search/collectors/name_counts.hpp"

namespace dejaboard::engine {

// In each of these, `stored` counts games by `OpeningNames::stored`.

/// The openings of a search's hits: their families, and the variations of any that has most of the games. If
/// `filter` asks for an opening, the list stays within it.
std::vector<Counted> openings_of_hits(const NameCounts& stored, std::size_t total, const GameFilter& filter,
                                      const Stop& stop);

/// The commonest openings that the text means, with their variations and the tags that only its words fit. An
/// empty text means all.
std::vector<Counted> openings_fitting(const OpeningIs& typed, const NameCounts& stored, std::size_t limit,
                                      const Stop& stop);

/// A sentence for the user if the text means several openings or finds no game. Otherwise it is empty.
std::string opening_note(const OpeningIs& typed, const NameCounts& stored, const Stop& stop);

}  // namespace dejaboard::engine
