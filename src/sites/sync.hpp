#pragma once

#include <vector>

#include "import/importer.hpp"
#include "notation/addresses.hpp"

namespace dejaboard::engine {

/// `Account::parse`, with a fault laid to the field `account`.
Account account_in_field(std::string_view text);

/// Downloads what is new into the account's collection, committing each month or batch as it arrives.
/// What the service fails to give is named in the report's errors, and is asked for again next time.
/// `turns` is as for `Download`.
ImportReport sync_account(LibraryReader& library, const Account& account, const SiteSettings& settings,
                          const ImportOptions& options = {}, const StoredListener& on_stored = {},
                          const std::filesystem::path& turns = {});

}  // namespace dejaboard::engine
