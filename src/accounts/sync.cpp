#include "accounts/sync.hpp"

#include <utility>

#include "accounts/download.hpp"

namespace dejaboard::engine {

Job sync_job(const SyncSource& source, std::string id) {
  return {std::move(id), source.site() == Site::lichess ? Job::Kind::lichess : Job::Kind::chess_com,
          source.collection()};
}

Task<> download_source(DownloadHost& host, const SyncSource& source, const SiteSettings& settings) {
  host.report.collection = source.collection();
  Download download(host, source, settings);
  const bool is_account = source.account() != nullptr;
  const auto download_games = !is_account                      ? download_studies
                              : source.site() == Site::lichess ? download_lichess
                                                               : download_chess_com;
  try {
    co_await download_games(download);
  } catch (const SiteError& error) {
    host.report.errors.push_back("cannot sync " + source.collection() + ": " + error.what());
    host.report.unknown_account =
        is_account && error.stop_asking && (error.status == 404 || error.status == 410);
  }
}

}  // namespace dejaboard::engine
