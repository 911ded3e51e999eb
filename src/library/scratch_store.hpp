#pragma once

#include <filesystem>
#include <memory>

#include "collection/memory_store.hpp"

namespace dejaboard::engine {

/// Returns an empty store whose blobs are files without names in `directory`. It can hold more than fits in
/// memory, and nothing is left of it however the process ends.
std::shared_ptr<MemoryStore> make_scratch_store(const std::filesystem::path& directory);

}  // namespace dejaboard::engine
