#pragma once

#include <filesystem>
#include <memory>

#include "api/library_motifs.hpp"

namespace dejaboard::engine {

/// Throws `InputError`, naming the file.
MotifFile read_motif_file(const std::filesystem::path& path);

/// The motifs of the library in that directory, whose own are in motifs.txt. Nothing is read yet.
std::shared_ptr<const LibraryMotifs> motifs_in(const std::filesystem::path& library);

}  // namespace dejaboard::engine
