#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "collection/overlaps.hpp"

namespace dejaboard::engine {

/// What differs in an earlier format of segments. Migration reads each record again and writes the current
/// format, so a new format needs one more of these in old_format.cpp, and no chain of steps.
struct OldFormat {
  OldLayout layout;
  /// Returns, for each of a library's segments of this format, the copies that have another game's id and
  /// need one of their own. Null if the format's ids are right.
  std::vector<SlotSet> (*find_wrong_ids)(std::span<const CandidateSegment> segments) = nullptr;
  /// For a salvage, when the checksum of the moves is wrong: whether `game`, as read from the record in
  /// `slot`, has its true moves. Null if the record's digest can show that, as in the current format.
  bool (*has_true_moves)(const Segment& segment, Slot slot, const Game& game) = nullptr;
};

/// Returns null for a segment of the current format.
const OldFormat* old_format_of(const Segment& segment);

/// Maps a segment's file of any format, to convert, check or salvage it. The result must not be searched.
/// Throws `LibraryError`.
SegmentPtr map_any_format(const std::filesystem::path& path, Segment::Need need = Segment::Need::whole);

}  // namespace dejaboard::engine
