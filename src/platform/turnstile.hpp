#pragma once

#include <condition_variable>
#include <list>

#include <cstddef>
#include <functional>
#include <mutex>

namespace dejaboard {

/// Lets a few threads through at a time, in the order that they came.
class Turnstile {
 public:
  explicit Turnstile(std::size_t places = 1) : free_(places) {}

  /// Is given the place in the queue, from 1, several times a second. It may throw to give up.
  using WaitListener = std::function<void(std::size_t place)>;

  /// Holds a place of a turnstile, which must outlive it. Any thread may destroy it.
  class Turn {
   public:
    Turn(Turnstile& turnstile, const WaitListener& on_wait) : turnstile_(turnstile) {
      turnstile.enter(on_wait);
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { turnstile_.leave(); }

   private:
    Turnstile& turnstile_;
  };

  std::size_t waiting() const;

 private:
  struct Waiter {
    std::condition_variable wake;
    bool is_admitted = false;
  };

  void enter(const WaitListener& on_wait);
  void leave();
  void pass_on();

  mutable std::mutex mutex_;
  std::size_t free_;
  std::list<Waiter*> queue_;
};

}  // namespace dejaboard
