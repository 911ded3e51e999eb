#include "search/scan.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <mutex>

namespace dejaboard {
namespace {

constexpr std::size_t blocks_per_run = 128;
/// Fewer are scanned before another thread has woken.
constexpr std::size_t blocks_worth_threads = 256;

/// Made by the first thread that needs it.
struct LazyFilter {
  std::once_flag made;
  std::optional<SegmentFilter> filter;
};

}  // namespace

ScanResult scan(const Snapshot& snapshot, const GameFilter& filter, std::size_t capacity,
                const Matcher& matcher) {
  const std::vector<Owner> owners = owners_for(filter, snapshot);
  std::vector<LazyFilter> filters(snapshot.parts.size());
  std::vector<std::pair<std::size_t, std::size_t>> runs;
  std::size_t blocks = 0;
  for (std::size_t part = 0; part < snapshot.parts.size(); ++part) {
    const std::size_t count = snapshot.parts[part].segment->blocks();
    for (std::size_t first = 0; first < count; first += blocks_per_run) runs.emplace_back(part, first);
    blocks += count;
  }
  const auto scan_run = [&](std::size_t number, ScanResult& result) {
    const SnapshotPart& part = snapshot.parts[runs[number].first];
    LazyFilter& lazy = filters[runs[number].first];
    std::call_once(lazy.made, [&] { lazy.filter.emplace(filter, owners, *part.segment); });
    const std::size_t first = runs[number].second;
    matcher.scan({part, *lazy.filter, first, std::min(first + blocks_per_run, part.segment->blocks())},
                 result);
  };

  ScanResult merged{0, BestFound(capacity)};
  if (blocks < blocks_worth_threads) {
    for (std::size_t number = 0; number < runs.size(); ++number) scan_run(number, merged);
    return merged;
  }
  tbb::enumerable_thread_specific<ScanResult> results(merged);
  tbb::parallel_for(std::size_t{0}, runs.size(),
                    [&](std::size_t number) { scan_run(number, results.local()); });
  for (const ScanResult& result : results) {
    merged.total += result.total;
    for (const Found& found : result.best.unordered()) merged.best.offer(found);
  }
  return merged;
}

std::size_t scan_threads() {
  return std::min(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism),
                  static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()));
}

}  // namespace dejaboard
