#include "platform/threads.hpp"

#include <pthread.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <utility>

namespace dejaboard {
namespace {

thread_local std::size_t thread_share = 0;

/// Set in a child that was forked after oneTBB had started. It has none of oneTBB's threads, and one of them
/// may have held a lock, so it does all its work on the calling thread.
bool has_lost_threads = false;

bool works_alone() { return thread_share == 1 || has_lost_threads; }

void within_share(const std::function<void()>& work) {
  [[maybe_unused]] static const int registered =
      pthread_atfork(nullptr, nullptr, [] { has_lost_threads = true; });
  if (thread_share == 0) return work();
  tbb::task_arena(static_cast<int>(thread_share)).execute(work);
}

}  // namespace

std::size_t set_thread_share(std::size_t count) { return std::exchange(thread_share, count); }

std::size_t thread_count() {
  if (has_lost_threads) return 1;
  const std::size_t all =
      std::min(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism),
               static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()));
  return thread_share == 0 ? all : std::min(all, thread_share);
}

std::shared_ptr<void> limit_threads(std::size_t count) {
  if (has_lost_threads) return nullptr;
  return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                               std::clamp<std::size_t>(count, 1, 4096));
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  // Starting oneTBB takes longer than a small search.
  if (count == 1 || works_alone()) {
    for (std::size_t number = 0; number < count; ++number) work(number);
    return;
  }
  within_share([&] { tbb::parallel_for(std::size_t{0}, count, work); });
}

void run_pipeline(std::size_t most_in_flight, const std::function<ParallelStep()>& next) {
  if (works_alone()) {
    while (const ParallelStep step = next()) step()();
    return;
  }
  // oneTBB leaks the items in flight if a stage throws. So after a failure they pass through, doing nothing.
  std::atomic<bool> has_failed = false;
  std::exception_ptr failure;
  const auto attempt = [&](const auto& step) -> decltype(step()) {
    try {
      if (!has_failed) return step();
    } catch (...) {
      if (!has_failed.exchange(true)) failure = std::current_exception();
    }
    return decltype(step())();
  };
  const auto begin = [&](tbb::flow_control& flow) {
    ParallelStep step = attempt(next);
    if (!step) flow.stop();
    return step;
  };
  within_share([&] {
    tbb::parallel_pipeline(
        most_in_flight, tbb::make_filter<void, ParallelStep>(tbb::filter_mode::serial_in_order, begin) &
                            tbb::make_filter<ParallelStep, SerialStep>(tbb::filter_mode::parallel, attempt) &
                            tbb::make_filter<SerialStep, void>(tbb::filter_mode::serial_in_order, attempt));
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace dejaboard
