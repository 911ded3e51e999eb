#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "library/migration/old_format.hpp"

namespace dejaboard::engine {

/// Returns null for a segment of the current format.
const OldFormat* old_format_of(const Segment& segment);

/// Opens a segment of any format, to convert, check or salvage it. The result must not be searched. Throws
/// `LibraryError`.
SegmentPtr open_any_format(std::string name, std::shared_ptr<const Bytes> bytes,
                           Segment::Need need = Segment::Need::whole);
/// The same, for a file.
SegmentPtr map_any_format(const std::filesystem::path& path, Segment::Need need = Segment::Need::whole);

}  // namespace dejaboard::engine
