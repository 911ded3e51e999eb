#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "segment/segment.hpp"

namespace dejaboard::engine {

/// Maps a segment's file. Throws `LibraryError`.
SegmentPtr map_segment(const std::filesystem::path& path, Segment::Need need = Segment::Need::whole);

/// The segment files of one change share the start of their names.
std::string batch_of(const std::filesystem::path& file);

/// The segment files in `directory` that are not among the sorted `listed`, apart from those of a batch that
/// was never finished. A catalogue that has lost a commit no longer names them, so they may be the only copy
/// of their games.
std::vector<std::filesystem::path> stray_segments(const std::filesystem::path& directory,
                                                  const std::vector<std::string>& listed);

/// Deletes the batches that still have a temporary file, which no catalogue can have named. For a writer.
void delete_unfinished_batches(const std::filesystem::path& directory);

}  // namespace dejaboard::engine
