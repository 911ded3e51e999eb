#pragma once

#include <string>
#include <string_view>

#include "accounts/download_host.hpp"
#include "dejaboard/options.hpp"
#include "notation/addresses.hpp"

namespace dejaboard::engine {

/// Like `Account::parse`, but its error names the field `account`.
Account account_in_field(std::string_view text);

/// Returns a queued job that downloads `account`.
Job sync_job(const Account& account, std::string id);

/// Downloads what is new into the account's collection, committing each month or batch as it arrives. What
/// the site fails to send is named in the errors of the host's report, and is asked for again next time.
/// The arguments must outlive the task.
Task<> download_account(DownloadHost& host, const Account& account, const SiteSettings& settings);

}  // namespace dejaboard::engine
