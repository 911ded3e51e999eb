#pragma once

#include <vector>

#include "collection/store.hpp"
#include "segment/builder.hpp"

namespace dejaboard::engine {

/// A segment that a transaction has written but not yet committed.
struct NewSegment {
  SegmentRow row;
  SegmentPtr segment;
  /// The slot that each of the builder's games went to.
  std::vector<Slot> slots{};
};

/// Writes the builder's games as a blob of `transaction`, and empties the builder. `overlaps` refers to the
/// games by their numbers in the builder.
NewSegment write_new_segment(Transaction& transaction, SegmentBuilder& builder,
                             const CollectionRow& collection, const Overlaps& overlaps);

}  // namespace dejaboard::engine
