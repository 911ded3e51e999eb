#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "dejaboard/reports.hpp"

namespace dejaboard {

/// Lets a client cancel an upload by a key of its own choosing, before it knows the job's id. Breaking off
/// the connection is not enough, since the whole file may have arrived. Safe to share between threads.
class UploadKeys {
 public:
  static constexpr std::size_t most_remembered = 1000;

  /// Calls `start_job` and remembers its job. Throws `Error` instead if the key has been cancelled.
  Job submit(const std::string& key, const std::function<Job()>& start_job);
  /// Returns the id of the key's job. If it has none, it will never get one.
  std::optional<std::string> cancel(const std::string& key);

 private:
  struct Entry {
    /// Held while the job starts, which takes long for a large file.
    std::mutex mutex;
    bool is_cancelled = false;
    std::optional<std::string> job;
  };

  std::shared_ptr<Entry> entry_for(const std::string& key);

  std::mutex mutex_;
  std::unordered_map<std::string, std::shared_ptr<Entry>> entries_;
  /// Oldest first.
  std::deque<std::string> keys_;
};

}  // namespace dejaboard
