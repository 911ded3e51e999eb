#include "accounts/sync.hpp"

#include <utility>

#include "accounts/download.hpp"

namespace dejaboard::engine {

Account account_in_field(std::string_view text) {
  try {
    return Account::parse(text);
  } catch (const InputError& error) {
    throw error.in("account");
  }
}

Job sync_job(const Account& account, std::string id) {
  return {std::move(id), account.site == Site::lichess ? Job::Kind::lichess : Job::Kind::chess_com,
          account.collection()};
}

Task<> download_account(DownloadHost& host, const Account& account, const SiteSettings& settings) {
  host.report.collection = account.collection();
  Download download(host, account, settings);
  const auto download_games = account.site == Site::lichess ? download_lichess : download_chess_com;
  try {
    co_await download_games(download);
  } catch (const SiteError& error) {
    host.report.errors.push_back("cannot sync " + account.collection() + ": " + error.what());
    host.report.unknown_account = error.stop_asking && (error.status == 404 || error.status == 410);
  }
}

}  // namespace dejaboard::engine
