#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dejaboard/library.hpp"
#include "dejaboard/stop.hpp"

namespace dejaboard {

struct VisitorSettings {
  /// The room for all accounts. The least recently used are evicted to make room for a download, which fails
  /// if that is not enough.
  std::uint64_t most_bytes = 10'000'000'000;
  /// After a download, an account is not evicted until it has been searched, or this time has passed.
  std::chrono::seconds kept_for_search{600};
};

struct VisitorCounts {
  std::size_t accounts = 0;
  std::uint64_t bytes = 0;
  std::size_t open_segments = 0;
  std::uint64_t evictions = 0;
  /// The downloads that are running or waiting.
  std::size_t downloads = 0;
};

/// A cache of the accounts that a public site's visitors ask for, beside a library's own collections. The
/// accounts are independent of each other and of the library, and nothing here lists them.
class DEJABOARD_API Visitors {
 public:
  static constexpr std::size_t most_accounts_named = 16;

  /// Works in the background until its last copy is destroyed. Throws `LibraryError` if it cannot write to
  /// the library.
  Visitors(const Library& library, SiteSettings sites, const VisitorSettings& settings, Log log);

  /// Returns the games of the named accounts and collections, each once, or of all the library's collections
  /// if `names` is empty. Throws an `Error` with the code `unknown_collection` for an account that is not
  /// cached. The accounts are not evicted while the result exists.
  Games games(const std::vector<std::string>& names) const;
  /// Returns the library's collections, and those of the named accounts that are cached.
  std::vector<CollectionSummary> collections(const std::vector<std::string>& names) const;

  /// Call this when reading the named games has thrown `DamagedLibrary`. A damaged account among them is
  /// deleted and downloaded again, and this then throws as `games` does for an account that is not cached.
  void verify(const std::vector<std::string>& names) const;

  /// Asks the site for the account's new games, and returns a job with an id for this visitor alone.
  /// `visitor` is any text that identifies who asks. `before_fetching` is called if the request starts a
  /// download, and may throw to reject it. A refresh is a download of an account that is cached in full.
  Job download(
      std::string_view account, const std::string& visitor,
      const std::function<void(bool is_refresh)>& before_fetching = [](bool) {}) const;
  /// Works like `Jobs::wait_for`.
  std::optional<Job> wait_for(const std::string& id, std::chrono::milliseconds timeout,
                              const std::function<bool(const Job&)>& is_ready, const Stop& stop = {}) const;
  /// Returns nothing for another visitor's job. The download goes on for anyone else who asked for it.
  std::optional<Job> cancel(const std::string& id, const std::string& visitor) const;

  VisitorCounts counts() const;
  /// Ends all waiting and work soon.
  void stop() const;

 private:
  struct Parts;

  /// Like `games`, but does not count as a search.
  Games open(const std::vector<std::string>& names) const;

  Library library_;
  std::shared_ptr<Parts> parts_;
};

}  // namespace dejaboard
