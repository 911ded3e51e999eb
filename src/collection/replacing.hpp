// Takes records out of a collection when an import has read the same games better, or their source has
// changed.
#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "collection/new_segment.hpp"
#include "collection/store_reader.hpp"

namespace dejaboard::engine {

/// A stored record, and the new one that takes its place. See `Copy` for the members.
struct Replacement {
  std::uint64_t old_digest = 0;
  std::uint64_t new_digest = 0;
  GameId new_own_id;
};

/// Some segments, and what `transaction` has written in their place.
struct Rewrite {
  std::vector<SegmentRow> removed;
  std::vector<NewSegment> added;
};

/// Writes those of a collection's segments that have a replaced record again without it. So too for a record
/// whose digest is among `withdrawn`. `added` are the segments that the same change adds to the collection.
/// The overlaps must be computed afterwards.
Rewrite without_replaced(StoreReader& reader, const std::vector<SegmentRow>& rows,
                         const std::vector<NewSegment>& added, const std::vector<Replacement>& replacements,
                         const std::set<std::uint64_t>& withdrawn, Transaction& transaction);

}  // namespace dejaboard::engine
