#pragma once

#include <condition_variable>
#include <deque>
#include <thread>

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "visitors/account_cache.hpp"

namespace dejaboard::engine {

/// Downloads visitors' accounts into the cache. Each request gets a ticket of its own, which reads as a job,
/// and requests for one account share one download. Tickets are not stored, so a restart forgets them. Safe
/// to share between threads.
class DownloadQueue {
 public:
  /// For each site: how many downloads take turns, and how many more may wait for a place among them.
  static constexpr std::size_t most_running = 16;
  static constexpr std::size_t most_waiting = 1000;
  static constexpr std::size_t most_tickets = 20'000;

  /// `cache` must outlive it. `locks` is as for `SiteTurn`.
  DownloadQueue(AccountCache& cache, std::filesystem::path locks, SiteSettings sites,
                std::chrono::seconds fresh_for, Log log);
  ~DownloadQueue();

  /// Calls `before_fetching` only if the site is to be asked on account of this request. It may throw to
  /// refuse.
  Job submit(const Account& account, const std::string& visitor,
             const std::function<void()>& before_fetching);
  std::optional<Job> wait_for(const std::string& id, std::chrono::milliseconds patience,
                              const std::function<bool(const Job&)>& is_ready);
  /// Nothing for another visitor's ticket. The download goes on while anyone else waits for it.
  std::optional<Job> cancel(const std::string& id, const std::string& visitor);

  /// Those that run or wait.
  std::size_t active() const;
  void stop();

 private:
  struct Errand {
    Account account;
    Job job;
    AccountCache::Hold hold{};
    /// How many tickets have not been cancelled.
    std::size_t wanted = 0;
  };
  using ErrandPtr = std::shared_ptr<Errand>;
  struct Ticket {
    ErrandPtr errand;
    std::string visitor;
  };
  struct Lane {
    std::deque<ErrandPtr> waiting;
    std::size_t running = 0;
    std::vector<std::thread> workers;
  };

  Lane& lane_of(Site site) { return site == Site::lichess ? lichess_ : chess_com_; }
  // These four need the mutex.
  ErrandPtr errand_for(const Account& account, const std::function<void()>& before_fetching);
  Job job_of(const std::string& id, const Errand& errand);
  void end(Errand& errand, Job::State state);
  void forget_old_tickets();

  void work(Lane& lane);
  std::optional<ImportReport> fetch(Errand& errand);
  void settle(const ErrandPtr& errand, const std::optional<ImportReport>& report);

  AccountCache& cache_;
  std::filesystem::path locks_;
  SiteSettings sites_;
  std::chrono::seconds fresh_for_;
  Log log_;

  mutable std::mutex mutex_;
  std::condition_variable wake_;
  bool stopping_ = false;
  Lane chess_com_;
  Lane lichess_;
  /// By collection.
  std::unordered_map<std::string, ErrandPtr> active_;
  std::unordered_map<std::string, Ticket> tickets_;
  /// Oldest first.
  std::deque<std::string> ticket_ids_;
};

}  // namespace dejaboard::engine
