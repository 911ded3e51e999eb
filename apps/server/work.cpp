#include "server/work.hpp"

#include <chrono>
#include <cstddef>
#include <utility>

#include "platform/sockets.hpp"

namespace dejaboard {
namespace {

/// How long work may go on for a client that has left. A quick search is done before the first look.
constexpr std::chrono::milliseconds look_interval(50);
/// How long a visitor's work runs before it goes to the back of the slow lane.
constexpr std::chrono::milliseconds time_slice(100);

}  // namespace

// More turns than threads, so that a few slow searches do not hold up the quick ones.
Workshop::Workshop(Seconds most_for_holder, Seconds most_for_visitor)
    : holder_timeout(most_for_holder),
      visitor_timeout(most_for_visitor),
      turns(static_cast<std::ptrdiff_t>(4 * threads())),
      slow_lane(threads() < 4 ? 1 : 2) {}

Work::Work(Workshop& workshop, const Request& request, std::optional<Seconds> timeout, Kind kind)
    : workshop_(workshop),
      socket_(request.socket),
      client_(request.visitor),
      plain_stop_(Stop{workshop.ending.get_token(), [this] { return has_client_left(); }}
                      .within(client_ ? workshop.visitor_timeout : workshop.holder_timeout)
                      .within(timeout)),
      stop_(plain_stop_),
      next_look_(Stop::Clock::now() + look_interval) {
  if (client_) {
    if (kind != Kind::continued) client_->refuse_if_out_of_time();
    client_turn_.emplace(client_->turns, [&](std::size_t) { plain_stop_.check(); });
    if (kind != Kind::continued) client_->refuse_if_out_of_time();
    share_.emplace(threads() / 4);
    stop_.is_abandoned = [this] {
      let_others_pass();
      return has_client_left();
    };
  }
  if (client_ && kind != Kind::usual) {
    enter_slow_lane();
    return;
  }
  while (!workshop.turns.try_acquire_for(look_interval)) plain_stop_.check();
  has_turn_ = true;
  slice_start_ = Stop::Clock::now();
}

Work::~Work() {
  charge();
  if (has_turn_) workshop_.turns.release();
}

/// Asks the system about the connection only now and then, however many threads ask how often.
bool Work::has_client_left() {
  const Stop::Clock::time_point now = Stop::Clock::now();
  if (now > next_look_.load()) {
    next_look_ = now + look_interval;
    if (peer_has_left(socket_)) has_left_ = true;
  }
  return has_left_;
}

void Work::charge() {
  if (client_ && (has_turn_ || slow_turn_)) client_->spend_time(Stop::Clock::now() - slice_start_.load());
}

void Work::enter_slow_lane() {
  slow_turn_.emplace(workshop_.slow_lane, [&](std::size_t) { plain_stop_.check(); });
  slice_start_ = Stop::Clock::now();
}

void Work::let_others_pass() {
  const auto is_due = [&] { return Stop::Clock::now() > slice_start_.load() + time_slice; };
  if (!is_due()) return;
  const std::scoped_lock lock(lane_mutex_);
  if (!is_due()) return;
  charge();
  if (std::exchange(has_turn_, false)) workshop_.turns.release();
  enter_slow_lane();
}

}  // namespace dejaboard
