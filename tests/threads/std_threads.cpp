// base/parallel.hpp and platform/threads.hpp on std::thread. The `threads` preset links this in place of
// platform/threads.cpp, because ThreadSanitizer cannot see how the system's oneTBB hands work between
// threads.
#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <set>
#include <thread>
#include <utility>
#include <vector>

#include "platform/threads.hpp"

namespace dejaboard {
namespace {

/// The same on every machine, so that work overlaps even where there is one core.
constexpr std::size_t usual_threads = 4;

thread_local std::size_t thread_share = 0;
std::mutex limits_mutex;
std::multiset<std::size_t> limits;

/// Runs `work` on `count` threads, of which this is one, and rethrows the first exception. `on_failure` is
/// called after each exception, and must make the other threads return.
void run_on_threads(std::size_t count, const std::function<void()>& work,
                    const std::function<void()>& on_failure) {
  std::mutex mutex;
  std::exception_ptr first_failure;
  const auto guarded = [&, share = thread_share] {
    thread_share = share;
    try {
      work();
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (!first_failure) first_failure = std::current_exception();
      on_failure();
    }
  };
  std::vector<std::thread> others;
  for (std::size_t number = 1; number < count; ++number) others.emplace_back(guarded);
  guarded();
  for (std::thread& other : others) other.join();
  if (first_failure) std::rethrow_exception(first_failure);
}

/// Each thread takes an item, does its parallel step, and waits for its turn to do the serial one.
class Pipeline {
 public:
  explicit Pipeline(const std::function<ParallelStep()>& next) : next_(next) {}

  void work() {
    for (std::size_t number = 0; const ParallelStep step = take(number);) {
      const SerialStep rest = step();
      if (!wait_for_turn(number)) return;
      rest();
      const std::scoped_lock lock(turn_mutex_);
      ++finished_;
      turn_changed_.notify_all();
    }
  }

  void abandon() {
    const std::scoped_lock lock(turn_mutex_);
    is_abandoned_ = true;
    turn_changed_.notify_all();
  }

 private:
  ParallelStep take(std::size_t& number) {
    const std::scoped_lock lock(input_mutex_);
    // This stays set if `next_` throws, so that it is not called again.
    if (std::exchange(has_ended_, true)) return nullptr;
    ParallelStep step = next_();
    has_ended_ = !step;
    number = taken_++;
    return step;
  }

  bool wait_for_turn(std::size_t number) {
    std::unique_lock lock(turn_mutex_);
    turn_changed_.wait(lock, [&] { return is_abandoned_ || finished_ == number; });
    return !is_abandoned_;
  }

  const std::function<ParallelStep()>& next_;
  std::mutex input_mutex_;
  std::size_t taken_ = 0;
  bool has_ended_ = false;
  std::mutex turn_mutex_;
  std::condition_variable turn_changed_;
  std::size_t finished_ = 0;
  bool is_abandoned_ = false;
};

}  // namespace

std::size_t set_thread_share(std::size_t count) { return std::exchange(thread_share, count); }

std::size_t thread_count() {
  const std::scoped_lock lock(limits_mutex);
  const std::size_t all = limits.empty() ? usual_threads : std::min(usual_threads, *limits.begin());
  return thread_share == 0 ? all : std::min(all, thread_share);
}

std::shared_ptr<void> limit_threads(std::size_t count) {
  const std::scoped_lock lock(limits_mutex);
  return {nullptr, [limit = limits.insert(std::max<std::size_t>(count, 1))](void* /*nothing*/) {
            const std::scoped_lock erasing(limits_mutex);
            limits.erase(limit);
          }};
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  // Relaxed, so that taking a number orders nothing and hides no race.
  std::atomic<std::size_t> next = 0;
  const auto take_numbers = [&] {
    for (std::size_t number = 0; (number = next.fetch_add(1, std::memory_order_relaxed)) < count;)
      work(number);
  };
  run_on_threads(std::min(count, thread_count()), take_numbers, [&] { next = count; });
}

void run_pipeline(std::size_t most_in_flight, const std::function<ParallelStep()>& next) {
  Pipeline pipeline(next);
  run_on_threads(
      std::min(most_in_flight, thread_count()), [&] { pipeline.work(); }, [&] { pipeline.abandon(); });
}

}  // namespace dejaboard
