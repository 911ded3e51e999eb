#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "jobs/job_queue.hpp"
#include "jobs/job_store.hpp"
#include "jobs/upload.hpp"

namespace dejaboard::engine {

/// The imports and syncs of a library, as `Jobs` documents them. They are kept in its catalogue, so an
/// interrupted job resumes after a restart. One job of each kind runs at a time, across all processes.
class LibraryJobs final : private JobSource {
 public:
  /// `library` must outlive it.
  LibraryJobs(LibraryReader& library, SiteSettings sites, Log log);

  std::unique_ptr<Upload> begin_upload();
  Job submit_import(Upload& upload, const std::string& collection, const std::string& file_name, bool strict,
                    const std::string& encoding);
  Job submit(Job job);
  void remove_collection(const std::string& name, const Stop& stop);

  std::optional<Job> wait_for(const std::string& id, std::chrono::milliseconds timeout,
                              const std::function<bool(const Job&)>& is_ready, const Stop& stop = {}) {
    return queue_.wait_for(id, timeout, is_ready, stop);
  }
  JobStore& store() { return store_; }
  JobQueue& queue() { return queue_; }

 private:
  std::optional<Job> find(const std::string& id) override { return store_.find(id); }
  std::optional<Job> update(const std::string& id, const Change& change, Catalogue* transaction) override;
  bool with_next(Job::Kind kind, const std::function<void(const Job&)>& run) override;
  ImportReport perform(const Job& job, const ProgressListener& on_progress,
                       const StoredListener& on_stored) override;

  std::filesystem::path uploads() const { return library_.directory() / "uploads"; }

  LibraryReader& library_;
  SiteSettings sites_;
  Log log_;
  JobStore store_;
  /// Last, because its threads use the other members.
  JobQueue queue_;
};

}  // namespace dejaboard::engine
