#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "import/importer.hpp"
#include "jobs/job_store.hpp"
#include "jobs/upload.hpp"
#include "notation/addresses.hpp"

namespace dejaboard::engine {

/// Runs a library's jobs in the background: one at a time of each kind, so that a site never gets two
/// requests at once and a long download holds up no upload. All state is in the catalogue, so a job that
/// was cut short is taken up by the next runner, and several runners can share a library.
class JobRunner {
 public:
  /// `library` must outlive it.
  JobRunner(LibraryReader& library, SiteSettings sites, Log log);
  /// Puts running jobs back in the queue.
  ~JobRunner();

  std::unique_ptr<Upload> begin_upload();
  /// These throw an `Error` with the code `queue_full`.
  Job submit_import(Upload& upload, const std::string& collection, const std::string& file_name, bool strict,
                    const std::string& encoding);
  Job submit_sync(const Account& account);

  /// A running job gets a moment to stop. One that has ended is left as it is.
  std::optional<Job> cancel(const std::string& id);
  /// Cancels the collection's jobs and removes it. Throws an `Error` with the code `busy` if another
  /// writer holds the library too long.
  void remove_collection(const std::string& name);

  /// Gives the job once `is_ready` holds, it has ended, or the time is up.
  std::optional<Job> wait_for(const std::string& id, std::chrono::milliseconds patience,
                              const std::function<bool(const Job&)>& is_ready);
  JobStore& store() { return store_; }
  /// Ends all waiting and work soon.
  void stop();

 private:
  std::filesystem::path uploads() const { return library_.directory() / "uploads"; }
  Job submit(Job job);
  void work(Job::Kind kind);
  bool run_next(Job::Kind kind);
  void run(const Job& job);
  ImportReport perform(const Job& job, const ProgressListener& listener, const StoredListener& on_stored);
  void delete_stray_uploads();
  void set_retrying(const std::string& id, bool retrying);

  LibraryReader& library_;
  SiteSettings sites_;
  Log log_;
  JobStore store_;
  std::atomic<bool> stopping_ = false;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::uint64_t submitted_ = 0;
  /// The ids of the jobs that are waiting to try a request again.
  std::set<std::string> retrying_;
  std::vector<std::thread> workers_;
};

}  // namespace dejaboard::engine
