#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "collection/store.hpp"

namespace dejaboard::engine {

/// Maps a file. Throws `DamagedLibrary` if it is missing, and `LibraryError` if it cannot be opened.
Blob map_blob(const std::filesystem::path& path);
/// The same for a segment of the current format.
SegmentPtr map_segment(const std::filesystem::path& path);

/// Returns the segment files in `directory` that are not among the sorted `listed`, except those of an
/// unfinished batch. A catalogue that has lost a commit no longer lists its files, so an orphan may hold the
/// only copy of its games.
std::vector<std::filesystem::path> orphan_segments(const std::filesystem::path& directory,
                                                   const std::vector<std::string>& listed);

/// A batch is the files of one transaction, whose names start alike. This deletes the batches that still have
/// a .tmp file, which no catalogue can have listed. The caller holds the write lock.
void delete_unfinished_batches(const std::filesystem::path& directory);

}  // namespace dejaboard::engine
