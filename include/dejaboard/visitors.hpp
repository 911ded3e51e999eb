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

namespace dejaboard {

struct VisitorSettings {
  /// Past this, the accounts that were used longest ago are evicted.
  std::uint64_t most_bytes = 10'000'000'000;
  /// For so long after a whole download, an account is not fetched again.
  std::chrono::seconds fresh_for{600};
};

struct VisitorCounts {
  std::size_t accounts = 0;
  std::uint64_t bytes = 0;
  std::size_t open_segments = 0;
  std::uint64_t evictions = 0;
  /// Those that run or wait.
  std::size_t downloads = 0;
};

/// A cache of the accounts that strangers name, beside a library's own collections. The accounts are
/// independent of each other and of the library, and nothing here lists them.
class DEJABOARD_API Visitors {
 public:
  static constexpr std::size_t most_accounts_named = 16;

  /// Works in the background until its last copy goes. Throws `LibraryError` if it cannot write to the
  /// library.
  Visitors(const Library& library, SiteSettings sites, const VisitorSettings& settings, Log log);

  /// The named accounts and collections, each game once; with no name, the library's collections. An account
  /// that is not kept gives the code `unknown_collection`. None is evicted while the result exists.
  Games games(const std::vector<std::string>& names) const;
  /// The library's collections, and those of the named accounts that are kept.
  std::vector<CollectionSummary> collections(const std::vector<std::string>& names) const;

  /// Gives a job that is this request's alone, and that is done at once for a fresh account. `visitor` is any
  /// text that tells who asks. `before_fetching` is called if the request starts a download, and may throw to
  /// refuse it.
  Job download(
      std::string_view account, const std::string& visitor,
      const std::function<void()>& before_fetching = [] {}) const;
  /// As for `Jobs`.
  std::optional<Job> wait_for(const std::string& id, std::chrono::milliseconds patience,
                              const std::function<bool(const Job&)>& is_ready) const;
  /// Nothing for another visitor's job. The download goes on for anyone else who has asked for it.
  std::optional<Job> cancel(const std::string& id, const std::string& visitor) const;

  VisitorCounts counts() const;
  /// Ends all waiting and work soon.
  void stop() const;

 private:
  struct Parts;

  Library library_;
  std::shared_ptr<Parts> parts_;
};

}  // namespace dejaboard
