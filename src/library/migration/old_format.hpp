#pragma once

#include <span>
#include <vector>

#include "collection/overlaps.hpp"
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
  /// Returns, for each of a library's segments of this format, the copies that have another game's id and
  /// need one of their own. Null if the format's ids are right.
  std::vector<SlotSet> (*find_wrong_ids)(std::span<const CandidateSegment> segments) = nullptr;
  /// For a salvage, when the checksum of the moves is wrong: whether `game`, as read from the record in
  /// `slot`, has its true moves. Null if the record's digest can show that, as in the current format.
  bool (*has_true_moves)(const Segment& segment, Slot slot, const Game& game) = nullptr;
};

}  // namespace dejaboard::engine
