#pragma once

#include <functional>
#include <memory>

namespace dejaboard {

/// How many threads parallel work may use.
std::size_t thread_count();

/// Keeps all parallel work of the process to `count` threads, until the result is destroyed.
std::shared_ptr<void> limit_threads(std::size_t count);

/// Keeps the parallel work that this thread starts to `count` threads, or with zero does not. Gives the
/// former count.
std::size_t set_thread_share(std::size_t count);

/// Calls `work` with each number below `count`, on any threads. One exception from it comes out of this.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

/// The part of an item's work that must be done alone and in order.
using SerialStep = std::function<void()>;
/// The part that any thread may do at any time. It gives the rest.
using ParallelStep = std::function<SerialStep()>;

/// Takes items from `next`, one at a time, until it gives an empty one. At most `most_in_flight` are begun
/// and unfinished at once.
void run_pipeline(std::size_t most_in_flight, const std::function<ParallelStep()>& next);

}  // namespace dejaboard
