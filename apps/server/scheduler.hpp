#pragma once

#include <atomic>
#include <semaphore>
#include <stop_token>

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>

#include "dejaboard/program.hpp"
#include "server/clients.hpp"
#include "server/http.hpp"

namespace dejaboard {

/// Shares the server's threads among its requests.
struct Scheduler {
  Scheduler(Seconds most_for_holder, Seconds most_for_visitor);

  /// Ends a request's work when the server ends, or when the time that its client may take is up.
  Stop stop_for(const Request& request) const {
    return Stop{ending.get_token()}.within(request.visitor ? visitor_timeout : holder_timeout);
  }

  Seconds holder_timeout;
  Seconds visitor_timeout;
  /// Bounds how much work is in memory at once.
  std::counting_semaphore<> turns;
  /// Visitors' long work takes turns here, and so uses at most half of the threads.
  FairSemaphore slow_queue;
  FairSemaphore exclusive_work;
  /// How many pieces of work have begun and finished. The server is idle while these are equal.
  std::atomic<std::uint64_t> begun = 0;
  std::atomic<std::uint64_t> finished = 0;
  /// Asked to stop when the server ends.
  std::stop_source ending;
};

/// A request's turn at the threads, from construction to destruction. The constructor waits for the turn, and
/// throws if `stop` does meanwhile. A visitor is charged for the time.
class ScheduledWork {
 public:
  enum class Kind : std::uint8_t {
    usual,
    /// It takes much memory, so only one runs at a time. A visitor's starts in the slow queue.
    exclusive,
    /// Part of an answer has been sent, so it is not rejected.
    continued,
  };

  ScheduledWork(Scheduler& scheduler, const Request& request, std::optional<Seconds> timeout = std::nullopt,
                Kind kind = Kind::usual);
  ScheduledWork(const ScheduledWork&) = delete;
  ScheduledWork& operator=(const ScheduledWork&) = delete;
  ~ScheduledWork();

  /// Ends the work when its client leaves, the server ends or its time is up. Asking it may also pause the
  /// work.
  const Stop& stop() const { return stop_; }

 private:
  /// Counts the work in the scheduler, even if the constructor throws.
  struct Counted {
    explicit Counted(Scheduler& counter) : scheduler(counter) { ++scheduler.begun; }
    Counted(const Counted&) = delete;
    Counted& operator=(const Counted&) = delete;
    ~Counted() { ++scheduler.finished; }

    Scheduler& scheduler;
  };

  bool has_client_left();
  void yield_if_due();
  void enter_slow_queue();
  void charge();

  Scheduler& scheduler_;
  Counted counted_{scheduler_};
  int socket_;
  std::shared_ptr<Client> client_;
  /// `stop_` without the pausing.
  Stop plain_stop_;
  Stop stop_;
  std::atomic<Stop::Clock::time_point> next_look_;
  std::atomic<bool> has_left_ = false;

  std::optional<FairSemaphore::Turn> client_turn_;
  std::optional<FairSemaphore::Turn> exclusive_turn_;
  std::optional<ThreadShare> share_;
  std::mutex queue_mutex_;
  bool has_turn_ = false;
  std::optional<FairSemaphore::Turn> slow_turn_;
  std::atomic<Stop::Clock::time_point> slice_start_{};
};

}  // namespace dejaboard
