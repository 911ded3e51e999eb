#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "dejaboard/stop.hpp"
#include "platform/fair_semaphore.hpp"

namespace dejaboard {

/// What one address without the token may use. Each allowance can be spent all at once, and then refills
/// at a steady rate.
struct ClientLimits {
  int searches_a_minute = 600;
  int downloads_an_hour = 30;
  int seconds_a_minute = 20;
};

/// What one address has left. Safe to share between threads. Its methods throw `ServiceError`, with the time
/// to wait.
class Client {
 public:
  explicit Client(const ClientLimits& limits);

  void spend_search();
  /// A refresh asks the site for little, so it has a larger allowance of its own.
  void spend_download(bool is_refresh);
  void spend_time(Seconds time);
  void reject_if_out_of_time();
  /// Whether all its allowances are back, so that it can be forgotten.
  bool is_idle();

  /// A client's requests run one at a time, and so cannot crowd out other clients'.
  FairSemaphore turns;

 private:
  struct Allowance {
    std::int64_t most;
    Seconds period;
    /// For the message, as in "600 requests a minute".
    const char* unit;
    /// When all of it will be back.
    Stop::Clock::time_point full_at{};

    Stop::Clock::duration time_for(double amount) const;
    void reject_unless_left(double amount) const;
    void spend(double amount);
  };

  std::mutex mutex_;
  Allowance searches_;
  Allowance downloads_;
  Allowance refreshes_;
  Allowance time_;
};

/// Remembers each client until its allowances are back. Safe to share between threads.
class Clients {
 public:
  static constexpr std::size_t most_remembered = 100'000;

  explicit Clients(const ClientLimits& limits) : limits_(limits) {}

  std::shared_ptr<Client> at(const std::string& address);

 private:
  ClientLimits limits_;
  std::mutex mutex_;
  std::unordered_map<std::string, std::shared_ptr<Client>> by_address_;
  std::size_t next_sweep_ = 1024;
};

}  // namespace dejaboard
