#include "platform/threads.hpp"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace dejaboard {

std::size_t thread_count() {
  return std::min(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism),
                  static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()));
}

std::shared_ptr<void> limit_threads(std::size_t count) {
  return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                               std::clamp<std::size_t>(count, 1, 4096));
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  // Starting oneTBB takes longer than a small search.
  if (count == 1) return work(0);
  tbb::parallel_for(std::size_t{0}, count, work);
}

void run_pipeline(std::size_t most_in_flight, const std::function<ParallelStep()>& next) {
  const auto begin = [&](tbb::flow_control& flow) {
    ParallelStep step = next();
    if (!step) flow.stop();
    return step;
  };
  tbb::parallel_pipeline(
      most_in_flight, tbb::make_filter<void, ParallelStep>(tbb::filter_mode::serial_in_order, begin) &
                          tbb::make_filter<ParallelStep, SerialStep>(
                              tbb::filter_mode::parallel, [](const ParallelStep& step) { return step(); }) &
                          tbb::make_filter<SerialStep, void>(tbb::filter_mode::serial_in_order,
                                                             [](const SerialStep& step) { step(); }));
}

}  // namespace dejaboard
