#pragma once

#include <filesystem>
#include <memory>

#include "api/library_motifs.hpp"

namespace dejaboard::engine {

/// Throws `InputError`, naming the file.
MotifFile read_motif_file(const std::filesystem::path& path);
/// Reads the motifs.txt of a library, if it has one.
std::optional<MotifFile> own_motif_file(const std::filesystem::path& library);

/// The motifs of the library in that directory, whose own are in motifs.txt. Nothing is read yet.
std::shared_ptr<const LibraryMotifs> motifs_in(const std::filesystem::path& library);

}  // namespace dejaboard::engine
