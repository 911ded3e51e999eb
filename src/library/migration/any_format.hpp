#pragma once

#include <filesystem>

#include "library/migration/old_format.hpp"

namespace dejaboard::engine {

/// Returns null for a segment of the current format.
const OldFormat* old_format_of(const Segment& segment);

/// Maps a segment's file of any format, to convert, check or salvage it. The result must not be searched.
/// Throws `LibraryError`.
SegmentPtr map_any_format(const std::filesystem::path& path, Segment::Need need = Segment::Need::whole);

}  // namespace dejaboard::engine
