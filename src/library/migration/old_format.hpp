#pragma once

#include "collection/store.hpp"

namespace dejaboard::engine {

/// A listed segment of an earlier format, all of whose checksums are right.
struct OldSegment {
  SegmentRow row;
  SegmentPtr segment;
};

/// What differs in an earlier format of segments. Migration reads each record again and writes the current
/// format, so a new format needs one more of these in any_format.cpp, and no chain of steps.
struct OldFormat {
  OldLayout layout;
  /// For a salvage, when the checksum of the moves is wrong: whether `game`, as read from the record in
  /// `slot`, has its true moves. Null if the record's digest can show that, as in the current format.
  bool (*has_true_moves)(const Segment& segment, Slot slot, const Game& game) = nullptr;
};

}  // namespace dejaboard::engine
