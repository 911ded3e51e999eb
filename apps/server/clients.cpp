#include "server/clients.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "base/text.hpp"
#include "server/http.hpp"

namespace dejaboard {

Stop::Clock::duration Client::Allowance::time_for(double amount) const {
  return std::chrono::duration_cast<Stop::Clock::duration>(period * amount / static_cast<double>(most));
}

void Client::Allowance::reject_unless_left(double amount) const {
  const auto wait = std::chrono::ceil<std::chrono::seconds>(
      full_at + time_for(amount) - time_for(static_cast<double>(most)) - Stop::Clock::now());
  if (wait.count() <= 0 || full_at < Stop::Clock::now()) return;
  const auto seconds = static_cast<std::size_t>(wait.count());
  throw ServiceError(
      429, "too_many_requests",
      fmt::format("this site allows each visitor {} {}; try again in {}", most, unit,
                  seconds < 120 ? counted(seconds, "second") : counted((seconds + 59) / 60, "minute")),
      wait);
}

void Client::Allowance::spend(double amount) {
  full_at = std::max(full_at, Stop::Clock::now()) + time_for(amount);
}

Client::Client(const ClientLimits& limits)
    : searches_{limits.searches_a_minute, std::chrono::minutes(1), "requests a minute"},
      downloads_{limits.downloads_an_hour, std::chrono::hours(1), "downloads an hour"},
      refreshes_{std::int64_t{10} * limits.downloads_an_hour, std::chrono::hours(1), "refreshes an hour"},
      time_{limits.seconds_a_minute, std::chrono::minutes(1), "seconds of work a minute"} {}

void Client::spend_search() {
  const std::scoped_lock lock(mutex_);
  time_.reject_unless_left(0);
  searches_.reject_unless_left(1);
  searches_.spend(1);
}

void Client::spend_download(bool is_refresh) {
  const std::scoped_lock lock(mutex_);
  Allowance& allowance = is_refresh ? refreshes_ : downloads_;
  allowance.reject_unless_left(1);
  allowance.spend(1);
}

void Client::spend_time(Seconds time) {
  const std::scoped_lock lock(mutex_);
  time_.spend(time.count());
}

void Client::reject_if_out_of_time() {
  const std::scoped_lock lock(mutex_);
  time_.reject_unless_left(0);
}

bool Client::is_idle() {
  const std::scoped_lock lock(mutex_);
  return std::max({searches_.full_at, downloads_.full_at, refreshes_.full_at, time_.full_at}) <
         Stop::Clock::now();
}

std::shared_ptr<Client> Clients::at(const std::string& address) {
  const std::scoped_lock lock(mutex_);
  if (by_address_.size() >= next_sweep_) {
    const bool is_full = by_address_.size() >= most_remembered;
    std::erase_if(by_address_, [&](const auto& entry) {
      return entry.second.use_count() == 1 && (is_full || entry.second->is_idle());
    });
    next_sweep_ = std::min(2 * by_address_.size() + 1024, most_remembered);
  }
  std::shared_ptr<Client>& client = by_address_[address];
  if (!client) client = std::make_shared<Client>(limits_);
  return client;
}

}  // namespace dejaboard
