#pragma once

#include <string>

#include "accounts/download_host.hpp"
#include "accounts/sync_source.hpp"
#include "dejaboard/options.hpp"

namespace dejaboard::engine {

/// Returns a queued job that downloads `source`.
Job sync_job(const SyncSource& source, std::string id);

/// Downloads what is new into the source's collection, committing each month, batch or study as it arrives.
/// What the site fails to send is named in the errors of the host's report, and is asked for again next time.
/// The arguments must outlive the task.
Task<> download_source(DownloadHost& host, const SyncSource& source, const SiteSettings& settings);

}  // namespace dejaboard::engine
