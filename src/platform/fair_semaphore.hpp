#pragma once

#include <condition_variable>
#include <list>

#include <cstddef>
#include <functional>
#include <mutex>

namespace dejaboard {

/// Lets a few threads through at a time, in the order that they came.
class FairSemaphore {
 public:
  explicit FairSemaphore(std::size_t places = 1) : free_(places) {}

  /// Is called with the place in the queue, from 1, several times a second. It may throw to give up.
  using WaitListener = std::function<void(std::size_t place)>;

  /// Holds a place of a semaphore, which must outlive it. Any thread may destroy it.
  class Turn {
   public:
    Turn(FairSemaphore& semaphore, const WaitListener& on_wait) : semaphore_(semaphore) {
      semaphore.enter(on_wait);
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { semaphore_.leave(); }

   private:
    FairSemaphore& semaphore_;
  };

 private:
  struct Waiter {
    std::condition_variable wake;
    bool is_admitted = false;
  };

  void enter(const WaitListener& on_wait);
  void leave();
  void pass_on();

  std::mutex mutex_;
  std::size_t free_;
  std::list<Waiter*> queue_;
};

}  // namespace dejaboard
