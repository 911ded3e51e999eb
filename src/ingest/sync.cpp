#include "ingest/sync.hpp"

#include "ingest/download.hpp"

namespace dejaboard {

ImportReport sync_account(Library& library, const Account& account, const ImportOptions& options) {
  ImportReport report{account.collection(), {}, 0, 0, Warnings(options.warnings_per_kind), {}};
  Download download(library, account, options, report);
  try {
    (account.site == Site::lichess ? download_lichess : download_chess_com)(download);
  } catch (const ServiceError& error) {
    report.errors.push_back("cannot sync " + account.collection() + ": " + error.what());
    report.unknown_account = error.stop_asking && (error.status == 404 || error.status == 410);
  }
  return report;
}

std::vector<Account> known_accounts(Library& library) {
  std::vector<Account> accounts;
  for (const CollectionSummary& collection : library.collections()) {
    if (const std::optional<Account> account = Account::of_collection(collection.name))
      accounts.push_back(*account);
  }
  return accounts;
}

}  // namespace dejaboard
