#include "platform/fair_semaphore.hpp"

#include <chrono>

namespace dejaboard {

void FairSemaphore::enter(const WaitListener& on_wait) {
  constexpr std::chrono::milliseconds look_interval(50);
  std::unique_lock lock(mutex_);
  if (free_ > 0) {
    --free_;
    return;
  }
  Waiter waiter;
  const auto own = queue_.insert(queue_.end(), &waiter);
  do {
    const auto place = static_cast<std::size_t>(std::distance(queue_.begin(), own)) + 1;
    lock.unlock();
    try {
      on_wait(place);
    } catch (...) {
      lock.lock();
      if (waiter.is_admitted) {
        pass_on();
      } else {
        queue_.erase(own);
      }
      throw;
    }
    lock.lock();
  } while (!waiter.wake.wait_for(lock, look_interval, [&] { return waiter.is_admitted; }));
}

void FairSemaphore::leave() {
  const std::scoped_lock lock(mutex_);
  pass_on();
}

void FairSemaphore::pass_on() {
  if (queue_.empty()) {
    ++free_;
    return;
  }
  queue_.front()->is_admitted = true;
  queue_.front()->wake.notify_one();
  queue_.pop_front();
}

}  // namespace dejaboard
