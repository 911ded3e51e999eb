// Parallel work. The core only declares these functions, and the program that hosts it defines them: on
// oneTBB in platform/threads.cpp, or as plain loops where there are no threads.
#pragma once

#include <cstddef>
#include <functional>

namespace dejaboard {

/// How many threads parallel work may use.
std::size_t thread_count();

/// Calls `work` with each number below `count`, on any threads. If calls throw, so does this. A host whose
/// bytes can throw `NotFetched` does it with `fetching_together`.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

/// The part of an item's work that must be done alone and in order.
using SerialStep = std::function<void()>;
/// The part that any thread may do at any time. It returns the rest.
using ParallelStep = std::function<SerialStep()>;

/// Takes items from `next`, one at a time, until it returns an empty one. At most `most_in_flight` are begun
/// and unfinished at once.
void run_pipeline(std::size_t most_in_flight, const std::function<ParallelStep()>& next);

}  // namespace dejaboard
