#pragma once

#include <filesystem>

#include "accounts/sync.hpp"
#include "library/library_writer.hpp"

namespace dejaboard::engine {

/// Runs `download_source` for a library, after any other download from the same site into it. Each request
/// takes a `SiteLock` in the directory `site_locks`, which is the `visitors/` of a public site's library. If
/// that is empty, this library's own is used if it exists.
ImportReport sync_source(LibraryReader& library, const SyncSource& source, const SiteSettings& settings,
                         const ImportOptions& options = {}, const StoredListener& on_stored = {},
                         const std::filesystem::path& site_locks = {});

}  // namespace dejaboard::engine
