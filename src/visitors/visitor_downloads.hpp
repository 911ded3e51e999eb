#pragma once

#include <cstddef>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "jobs/job_queue.hpp"
#include "visitors/account_cache.hpp"

namespace dejaboard::engine {

/// The downloads of visitors' accounts into the cache, as `Visitors` documents them. Requests for one account
/// share one download. Each visitor gets a ticket, which shows that download as a job with an id of its own.
/// All of this is kept in memory, so a restart forgets it.
class VisitorDownloads final : private JobSource {
 public:
  /// `cache` must outlive it. `locks` is the directory of the `SiteLock`s.
  VisitorDownloads(AccountCache& cache, std::filesystem::path locks, SiteSettings sites, Log log);

  Job submit(const Account& account, const std::string& visitor,
             const std::function<void(bool is_refresh)>& before_fetching);
  std::optional<Job> cancel(const std::string& id, const std::string& visitor);
  /// Deletes a damaged account's games, and downloads them again.
  void replace(const Account& account, const DamagedLibrary& damage);
  /// Returns how many downloads are running or waiting.
  std::size_t active() const;
  JobQueue& queue() { return queue_; }

 private:
  struct SharedDownload {
    /// Its id is the account's collection.
    Job job;
    AccountCache::Pin pin{};
    /// While it is active: the id of each visitor's ticket, unless they have cancelled it.
    std::map<std::string, std::string> tickets{};
    /// The account is damaged, and will be deleted as soon as the worker has stopped writing to it.
    bool must_start_over = false;
    bool has_started_over = false;
  };
  using DownloadPtr = std::shared_ptr<SharedDownload>;
  struct Ticket {
    DownloadPtr download;
    std::string visitor;
  };
  struct SiteQueue {
    std::deque<DownloadPtr> waiting;
    std::size_t running = 0;
  };

  /// `find` takes a ticket's id, and `update` takes a download's.
  std::optional<Job> find(const std::string& id) override;
  std::optional<Job> update(const std::string& id, const Change& change, Catalogue* transaction) override;
  bool with_next(Job::Kind kind, const std::function<void(const Job&)>& run) override;
  ImportReport perform(const Job& job, const ProgressListener& on_progress,
                       const StoredListener& on_stored) override;

  ImportReport fetch(const Account& account, const SharedDownload& download,
                     const ProgressListener& on_progress, const StoredListener& on_stored);
  bool is_cached_in_full(const Account& account);

  // The caller of these holds the mutex.
  bool is_queue_full(const Account& account);
  DownloadPtr enqueue(const Account& account);
  void start_over(SharedDownload& download);
  void retire_ticket(const std::string& id);
  Job job_of(const std::string& id, const DownloadPtr& download);
  Job apply(const DownloadPtr& download, const Change& change);

  AccountCache& cache_;
  std::filesystem::path locks_;
  SiteSettings sites_;
  Log log_;

  mutable std::mutex mutex_;
  std::map<Job::Kind, SiteQueue> by_site_;
  std::unordered_map<std::string, DownloadPtr> active_;
  std::unordered_map<std::string, Ticket> tickets_;
  /// The ids of the tickets whose jobs have ended, oldest first. Only these are ever forgotten.
  std::deque<std::string> retired_tickets_;
  /// Last, because its threads use the other members.
  JobQueue queue_;
};

}  // namespace dejaboard::engine
