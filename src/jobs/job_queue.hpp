#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "dejaboard/stop.hpp"
#include "library/library_writer.hpp"

namespace dejaboard::engine {

/// Thrown by a job's listeners to end its current run. The job is queued again unless it was cancelled.
class Interrupted : public std::exception {};

/// Returns 64 hex digits that nobody can guess.
std::string new_job_id();
/// Cancels a queued job at once, and marks a running one so that its worker ends it.
void request_cancel(Job& job);

/// Where a queue's jobs are kept, and what they do. It is called from several threads at once.
class JobSource {
 public:
  using Change = std::function<void(Job&)>;
  virtual ~JobSource() = default;

  virtual std::optional<Job> find(const std::string& id) = 0;
  /// Applies `change` atomically, and returns the changed job. `transaction` is null, or the open
  /// transaction that is storing the job's games.
  virtual std::optional<Job> update(const std::string& id, const Change& change, Catalogue* transaction) = 0;
  /// Marks the next job of `kind` as running and passes it to `run`. Returns false if none can start now.
  virtual bool with_next(Job::Kind kind, const std::function<void(const Job&)>& run) = 0;
  /// Does the job's import or download.
  virtual ImportReport perform(const Job& job, const ProgressListener& on_progress,
                               const StoredListener& on_stored) = 0;
};

/// Runs the jobs of a `JobSource` on worker threads, and records their progress and outcome there. Each kind
/// of job has its own workers, so a long download holds up no import. Safe to share between threads.
class JobQueue {
 public:
  struct Settings {
    std::vector<Job::Kind> kinds;
    std::size_t workers_per_kind = 1;
    /// The least time between two updates of a job's progress.
    std::chrono::milliseconds progress_interval{};
  };

  /// Starts the workers. `source` must outlive the queue.
  JobQueue(JobSource& source, Settings settings, Log log);
  ~JobQueue();

  /// Tells the workers that the source has a new job.
  void notify();
  /// Returns the job once `is_ready` holds, it has ended, or the time is up. `is_ready` may be empty.
  std::optional<Job> wait_for(const std::string& id, std::chrono::milliseconds timeout,
                              const std::function<bool(const Job&)>& is_ready, const Stop& stop);
  /// Cancels the job, and waits a few seconds for it to end. A job that has already ended is unchanged.
  std::optional<Job> cancel(const std::string& id, const Stop& stop);

  /// Ends all waiting soon, and puts running jobs back in the queue.
  void stop();
  bool is_stopping() const { return stopping_; }

 private:
  void work(Job::Kind kind);
  void run(const Job& job);

  JobSource& source_;
  Settings settings_;
  Log log_;
  std::atomic<bool> stopping_ = false;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::uint64_t notifications_ = 0;
  std::vector<std::thread> workers_;
};

}  // namespace dejaboard::engine
