// The motif indexes of a library are in index/motifs/SEGMENT.motifs/. Any reader may write one, without the
// lock and without syncing, since an index has a checksum and is made again if it is missing or wrong.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "base/bytes.hpp"

namespace dejaboard::engine {

/// Returns the bytes of the library's segment with that file name, able to keep their indexes.
std::shared_ptr<const Bytes> with_motif_index_files(std::shared_ptr<const Bytes> bytes,
                                                    const std::filesystem::path& library,
                                                    const std::string& segment);

/// For a damaged segment, whose indexes may have been computed from the damage.
void delete_motif_indexes(const std::filesystem::path& library, const std::string& segment);
/// Deletes the indexes of the segments that are gone.
void delete_unused_motif_indexes(const std::filesystem::path& library);

}  // namespace dejaboard::engine
