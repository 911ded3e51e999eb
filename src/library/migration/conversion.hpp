#pragma once

#include <filesystem>
#include <vector>

#include "collection/store_writer.hpp"
#include "dejaboard/stop.hpp"
#include "library/migration/old_format.hpp"

namespace dejaboard::engine {

/// Returns those of the unreadable segments that can be converted. The others are damaged. They are left as
/// they are, for a salvage.
std::vector<OldSegment> convertible_segments(const Contents& contents,
                                             const std::filesystem::path& segment_directory,
                                             const Stop& stop = {});

/// Writes the segments in the current format, and replaces them in one commit. Tells `on_progress`, if it is
/// set, how many games are done. The last call has `done == total`.
void convert_segments(const std::vector<OldSegment>& segments, StoreWriter& writer,
                      const ProgressListener& on_progress, const Stop& stop = {});

}  // namespace dejaboard::engine
