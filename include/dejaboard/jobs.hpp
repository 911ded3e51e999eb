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
#include "dejaboard/stop.hpp"

namespace dejaboard {

namespace engine {
class LibraryJobs;
class Upload;
}  // namespace engine

/// A file that arrives in chunks, from one thread. The file is deleted when the last copy of this object is
/// destroyed, unless a job has taken it.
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

/// Runs a library's imports and syncs in the background, until its last copy is destroyed. Jobs are kept
/// in the library, so an interrupted job resumes after a restart, and several processes can share the work.
/// A method that takes a `Stop` throws what `Stop::check` throws.
class DEJABOARD_API Jobs {
 public:
  Jobs(const Library& library, SiteSettings sites, Log log);

  /// Returns an empty upload for `submit_import`. It rejects a bad collection name or encoding now, before
  /// the file is sent.
  Upload begin_upload(const std::string& collection, const std::string& encoding = "") const;

  /// These return the new job, or an active one that asks for the same work. If 64 jobs are active, they
  /// throw an `Error` with the code `queue_full`.
  Job submit_import(const Upload& upload, const std::string& collection, const std::string& file_name,
                    bool strict, const std::string& encoding = "") const;
  Job submit_sync(std::string_view account) const;

  std::optional<Job> find(const std::string& id) const;
  /// Newest first. Every active job is among them.
  std::vector<Job> recent() const;
  /// Returns the job once `is_ready` holds, it has ended, or the time is up.
  std::optional<Job> wait_for(const std::string& id, std::chrono::milliseconds timeout,
                              const std::function<bool(const Job&)>& is_ready, const Stop& stop = {}) const;

  /// Cancels the job, and waits up to 3 seconds for it to end; `stop` ends only that wait. A job that has
  /// already ended is unchanged.
  std::optional<Job> cancel(const std::string& id, const Stop& stop = {}) const;
  /// Cancels a collection's jobs and removes it. Throws an `Error` with the code `busy` if another writer
  /// holds the library for 10 seconds.
  void remove_collection(const std::string& name, const Stop& stop = {}) const;

  /// Ends all waiting and work soon. Running jobs go back in the queue.
  void stop() const;

 private:
  Library library_;
  std::shared_ptr<engine::LibraryJobs> jobs_;
};

DEJABOARD_API std::string json_of(const Job& job);
DEJABOARD_API std::string json_of(const std::vector<Job>& jobs);

/// Returns a time such as `2024-03-01T12:00:00Z`.
DEJABOARD_API std::string to_rfc3339(Job::Time time);

}  // namespace dejaboard
