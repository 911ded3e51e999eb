#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "dejaboard/library.hpp"

namespace dejaboard {

namespace engine {
class JobRunner;
class Upload;
}  // namespace engine

/// A file that arrives in pieces, from one thread. It is deleted with its last copy unless a job has taken
/// it.
class DEJABOARD_API Upload {
 public:
  explicit Upload(const std::filesystem::path& directory);

  void append(std::string_view bytes) const;
  const std::filesystem::path& path() const;

 private:
  friend class Jobs;
  explicit Upload(std::shared_ptr<engine::Upload> upload) : upload_(std::move(upload)) {}

  std::shared_ptr<engine::Upload> upload_;
};

/// Runs a library's imports and syncs in the background, until its last copy goes. Jobs are kept in the
/// library, so one that was cut short is taken up again, and several processes can share the work.
class DEJABOARD_API Jobs {
 public:
  Jobs(const Library& library, SiteSettings sites, Log log);

  /// For `submit_import`. It refuses a bad name for a collection or an encoding before anything has been
  /// sent.
  Upload begin_upload(const std::string& collection, const std::string& encoding = "") const;

  /// These give the active job that asks for the same, if there is one. With 64 active, the code is
  /// `queue_full`.
  Job submit_import(const Upload& upload, const std::string& collection, const std::string& file_name,
                    bool strict, const std::string& encoding = "") const;
  Job submit_sync(std::string_view account) const;

  std::optional<Job> find(const std::string& id) const;
  /// Newest first. Every active job is among them.
  std::vector<Job> recent() const;
  /// Gives the job once `is_ready` holds, it has ended, or the time is up.
  std::optional<Job> wait_for(const std::string& id, std::chrono::milliseconds patience,
                              const std::function<bool(const Job&)>& is_ready) const;

  /// A running job gets a moment to stop. One that has ended is left as it is.
  std::optional<Job> cancel(const std::string& id) const;
  /// Cancels a collection's jobs and removes it. If another writer holds the library too long, the code is
  /// `busy`.
  void remove_collection(const std::string& name) const;

  /// Ends all waiting and work soon. Running jobs go back in the queue.
  void stop() const;

 private:
  Library library_;
  std::shared_ptr<engine::JobRunner> runner_;
};

DEJABOARD_API std::string json_of(const Job& job);
DEJABOARD_API std::string json_of(const std::vector<Job>& jobs);

/// `2024-03-01T12:00:00Z`.
DEJABOARD_API std::string to_rfc3339(Job::Time time);

}  // namespace dejaboard
