#pragma once

#include "api/forms/hit_positions.hpp"
#include "collection/corpus.hpp"
#include "dejaboard/options.hpp"
#include "search/search.hpp"

// Many games in a row, formatted on all threads and written in order, a portion at a time.
namespace dejaboard::engine {

/// `places` are those of the page's hits from number `first` on, and the page begins after `offset` hits.
void list_hits(const HitReader& hits, std::span<const GamePlace> places, const ListingOptions& options,
               std::size_t first, std::size_t offset, bool with_rounds, const Sink& sink, const Stop& stop);
/// As PGN or JSON, in the order of import.
void export_games(const Snapshot& snapshot, Format format, const Sink& sink, const Stop& stop);

}  // namespace dejaboard::engine
