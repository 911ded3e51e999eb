#include "server/scheduler.hpp"

#include <chrono>
#include <cstddef>
#include <utility>

#include "platform/sockets.hpp"

namespace dejaboard {
namespace {

/// How long work may go on for a client that has left. A quick search is done before the first look.
constexpr std::chrono::milliseconds look_interval(50);
/// How long a visitor's work runs before it goes to the back of the slow queue.
constexpr std::chrono::milliseconds time_slice(100);

}  // namespace

// More turns than threads, so that a few slow searches do not hold up the quick ones.
Scheduler::Scheduler(Seconds most_for_holder, Seconds most_for_visitor)
    : holder_timeout(most_for_holder),
      visitor_timeout(most_for_visitor),
      turns(static_cast<std::ptrdiff_t>(4 * threads())),
      slow_queue(threads() < 4 ? 1 : 2) {}

ScheduledWork::ScheduledWork(Scheduler& scheduler, const Request& request, std::optional<Seconds> timeout,
                             Kind kind)
    : scheduler_(scheduler),
      socket_(request.socket),
      client_(request.visitor),
      plain_stop_(scheduler.stop_for(request).within(timeout)),
      next_look_(Stop::Clock::now() + look_interval) {
  plain_stop_.is_abandoned = [this] { return has_client_left(); };
  stop_ = plain_stop_;
  if (client_) {
    if (kind != Kind::continued) client_->reject_if_out_of_time();
    client_turn_.emplace(client_->turns, [&](std::size_t) { plain_stop_.check(); });
    if (kind != Kind::continued) client_->reject_if_out_of_time();
    share_.emplace(threads() / 4);
    stop_.is_abandoned = [this] {
      yield_if_due();
      return has_client_left();
    };
  }
  // This is taken before a turn, which would otherwise be held while waiting for work that needs one.
  if (kind == Kind::exclusive)
    exclusive_turn_.emplace(scheduler.exclusive_work, [&](std::size_t) { plain_stop_.check(); });
  if (client_ && kind != Kind::usual) {
    enter_slow_queue();
    return;
  }
  while (!scheduler.turns.try_acquire_for(look_interval)) plain_stop_.check();
  has_turn_ = true;
  slice_start_ = Stop::Clock::now();
}

ScheduledWork::~ScheduledWork() {
  charge();
  if (has_turn_) scheduler_.turns.release();
}

/// Asks the system about the connection only once in each `look_interval`, since every thread calls this
/// often.
bool ScheduledWork::has_client_left() {
  const Stop::Clock::time_point now = Stop::Clock::now();
  if (now > next_look_.load()) {
    next_look_ = now + look_interval;
    if (peer_has_left(socket_)) has_left_ = true;
  }
  return has_left_;
}

void ScheduledWork::charge() {
  if (client_ && (has_turn_ || slow_turn_)) client_->spend_time(Stop::Clock::now() - slice_start_.load());
}

void ScheduledWork::enter_slow_queue() {
  slow_turn_.emplace(scheduler_.slow_queue, [&](std::size_t) { plain_stop_.check(); });
  slice_start_ = Stop::Clock::now();
}

void ScheduledWork::yield_if_due() {
  const auto is_due = [&] { return Stop::Clock::now() > slice_start_.load() + time_slice; };
  if (!is_due()) return;
  const std::scoped_lock lock(queue_mutex_);
  if (!is_due()) return;
  charge();
  if (std::exchange(has_turn_, false)) scheduler_.turns.release();
  enter_slow_queue();
}

}  // namespace dejaboard
