#include "sites/sync.hpp"

#include "sites/download.hpp"

namespace dejaboard::engine {

Account account_in_field(std::string_view text) {
  try {
    return Account::parse(text);
  } catch (const InputError& error) {
    throw error.in("account");
  }
}

ImportReport sync_account(LibraryReader& library, const Account& account, const SiteSettings& settings,
                          const ImportOptions& options, const StoredListener& on_stored,
                          const std::filesystem::path& site_locks) {
  ImportReport report{.collection = account.collection(), .warnings = Warnings(options.warnings_per_kind)};
  Download download(library, account, settings, options, on_stored, report, site_locks);
  try {
    (account.site == Site::lichess ? download_lichess : download_chess_com)(download);
  } catch (const SiteError& error) {
    report.errors.push_back("cannot sync " + account.collection() + ": " + error.what());
    report.unknown_account = error.stop_asking && (error.status == 404 || error.status == 410);
  }
  return report;
}

}  // namespace dejaboard::engine
