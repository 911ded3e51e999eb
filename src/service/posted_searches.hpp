#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "dejaboard/reports.hpp"

namespace dejaboard::engine {

/// A search that a client of chessfinder.org has posted and will poll for.
struct PostedSearch {
  /// The account's collection.
  std::string account;
  std::string board;
  Job::Time started;
  Job::Time last_used;
};

/// Remembers each search until it has been idle too long, or there are too many. Safe to share between
/// threads.
class PostedSearches {
 public:
  /// Returns its id, which is the same for the same search.
  std::string add(const std::string& account, const std::string& board);
  std::optional<PostedSearch> find(const std::string& id);

 private:
  std::mutex mutex_;
  std::map<std::string, PostedSearch> by_id_;
};

}  // namespace dejaboard::engine
