#pragma once

#include "dejaboard/options.hpp"
#include "library/snapshot.hpp"
#include "search/search.hpp"

// Many games in a row, formatted on all threads and written in order, a portion at a time.
namespace dejaboard::engine {

/// For a search of the parts of `snapshot`.
inline GamePlace place_of(const Found& found, const Snapshot& snapshot) {
  return {&snapshot, found.part, found.slot};
}

/// In text the hits are numbered from `first_rank`.
void list_hits(const Search& search, const Snapshot& snapshot, const ListingOptions& options,
               std::size_t first_rank, const Sink& sink, const Stop& stop);

/// As PGN or JSON, in the order of import.
void export_games(const Snapshot& snapshot, Format format, const Sink& sink);

}  // namespace dejaboard::engine
