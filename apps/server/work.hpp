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

/// The server's threads, as requests share them.
struct Workshop {
  Workshop(Seconds most_for_holder, Seconds most_for_visitor);

  Seconds holder_timeout;
  Seconds visitor_timeout;
  /// Bounds how much work is in memory at once.
  std::counting_semaphore<> turns;
  /// Visitors' long work takes turns here, and so uses at most half of the threads.
  FairSemaphore slow_lane;
  /// Asked to stop when the server ends.
  std::stop_source ending;
};

/// A request's turn at the threads, from construction to destruction. It waits for that, and throws what
/// `stop` throws meanwhile. A visitor is charged for the time.
class Work {
 public:
  enum class Kind : std::uint8_t {
    usual,
    /// It cannot be paused, so it starts in the slow lane.
    long_and_unbroken,
    /// Part of an answer has been sent, so it is not refused.
    continued,
  };

  Work(Workshop& workshop, const Request& request, std::optional<Seconds> timeout = std::nullopt,
       Kind kind = Kind::usual);
  Work(const Work&) = delete;
  Work& operator=(const Work&) = delete;
  ~Work();

  /// Ends the work when its client leaves, the server ends or its time is up. Asking it may also pause the
  /// work.
  const Stop& stop() const { return stop_; }

 private:
  bool has_client_left();
  void let_others_pass();
  void enter_slow_lane();
  void charge();

  Workshop& workshop_;
  int socket_;
  std::shared_ptr<Client> client_;
  /// `stop_` without the pausing.
  Stop plain_stop_;
  Stop stop_;
  std::atomic<Stop::Clock::time_point> next_look_;
  std::atomic<bool> has_left_ = false;

  std::optional<FairSemaphore::Turn> client_turn_;
  std::optional<ThreadShare> share_;
  std::mutex lane_mutex_;
  bool has_turn_ = false;
  std::optional<FairSemaphore::Turn> slow_turn_;
  std::atomic<Stop::Clock::time_point> slice_start_{};
};

}  // namespace dejaboard
