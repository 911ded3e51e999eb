#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "dejaboard/reports.hpp"

namespace dejaboard {

/// A search that a client of chessfinder.org has posted and will poll for.
struct PostedSearch {
  /// Its collection.
  std::string account;
  std::string board;
  Job::Time started;
  Job::Time last_used;
};

/// Remembers each until it has been idle too long or newer ones crowd it out. Safe to share between threads.
class PostedSearches {
 public:
  /// Gives its id, which is the same for the same search.
  std::string add(const std::string& account, const std::string& board);
  std::optional<PostedSearch> find(const std::string& id);

 private:
  std::mutex mutex_;
  std::map<std::string, PostedSearch> by_id_;
};

}  // namespace dejaboard
