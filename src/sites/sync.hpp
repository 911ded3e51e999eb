#pragma once

#include <vector>

#include "library/library_writer.hpp"
#include "notation/addresses.hpp"

namespace dejaboard::engine {

/// Like `Account::parse`, but its error names the field `account`.
Account account_in_field(std::string_view text);

/// Downloads what is new into the account's collection, committing each month or batch as it arrives.
/// What the site fails to send is named in the report's errors, and is asked for again next time.
/// `site_locks` is passed to `Download`.
ImportReport sync_account(LibraryReader& library, const Account& account, const SiteSettings& settings,
                          const ImportOptions& options = {}, const StoredListener& on_stored = {},
                          const std::filesystem::path& site_locks = {});

}  // namespace dejaboard::engine
