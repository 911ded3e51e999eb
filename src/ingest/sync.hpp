#pragma once

#include <vector>

#include "ingest/importer.hpp"
#include "notation/account.hpp"

namespace dejaboard {

/// Downloads what is new into the account's collection, committing each month or batch as it arrives.
/// What the service fails to give is named in the report's errors, and is asked for again next time.
ImportReport sync_account(Library& library, const Account& account, const ImportOptions& options = {});

/// The accounts that the library has collections for.
std::vector<Account> known_accounts(Library& library);

}  // namespace dejaboard
