// Mends which stored records count as one game. Earlier releases doubled some games and took others for
// copies, and removing a collection can take away the record that told two games apart.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "collection/duplicates/duplicate_index.hpp"
#include "collection/new_segment.hpp"
#include "dejaboard/reports.hpp"
#include "dejaboard/stop.hpp"

namespace dejaboard::engine {

struct RegroupedCopy {
  GameId id;
  std::uint16_t edition = 0;
};
/// The copies of one segment that belong to another game than they are stored under.
using RegroupedCopies = std::map<Slot, RegroupedCopy>;

struct Regrouped {
  /// One entry for each segment.
  std::vector<RegroupedCopies> changes;
  RepairReport report;
};

/// Splits each game whose copies are not all compatible, and then merges the games that are one. In a split,
/// the id stays with the copy that the overlaps show. In a merge, it is that of the game that is stored
/// first. `segments` are all of a store's, and `index` was opened with them.
Regrouped regroup(std::span<const NewSegment> segments, DuplicateIndex& index, const Stop& stop);

/// Writes a segment again with those changes. The ids that its copies had become their aliases.
std::vector<NewSegment> rewrite_regrouped(const NewSegment& old, const RegroupedCopies& changes,
                                          Transaction& transaction);

}  // namespace dejaboard::engine
