#include "search/runner.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <mutex>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "base/parallel.hpp"
#include "search/exact/exact_scanner.hpp"
#include "search/fuzzy/fuzzy_scanner.hpp"
#include "search/near/near_scanner.hpp"
#include "search/near/shared_ceiling.hpp"

namespace dejaboard::engine {
namespace {

/// A summary hashes each name once in every run, so its runs are as long as still leaves each thread several.
std::size_t run_length(const Plan& plan, std::span<const Part> parts) {
  if (plan.summary < SummaryDepth::questions || !is_worth_threads(parts)) return format::stretch_blocks;
  std::size_t stretches = 0;
  for (const Part& part : parts) stretches += format::stretches_in(part.segment->blocks());
  return format::stretch_blocks * std::bit_floor(std::max<std::size_t>(stretches / (4 * thread_count()), 1));
}

/// Made by the first thread that needs it.
struct LazyFilter {
  std::once_flag made;
  std::optional<SegmentFilter> filter;
};

}  // namespace

std::unique_ptr<Scanner> make_scanner(Plan plan, const Kernel& kernel, const Stop& stop) {
  if (std::holds_alternative<std::vector<Reading>>(plan.sought))
    return std::make_unique<NearScanner>(std::move(plan), kernel, stop);
  if (std::holds_alternative<FuzzyPlan>(plan.sought))
    return std::make_unique<FuzzyScanner>(std::move(plan), kernel, stop);
  return std::make_unique<ExactScanner>(std::move(plan), kernel, stop);
}

bool is_worth_threads(std::span<const Part> parts) {
  constexpr std::size_t fewest_blocks = 256;
  std::size_t blocks = 0;
  for (const Part& part : parts) blocks += part.segment->blocks();
  return blocks >= fewest_blocks;
}

Partial scan_on_threads(const Scanner& scanner, std::span<const Part> parts, const Stop& stop) {
  const std::size_t blocks_per_run = run_length(scanner.plan(), parts);
  std::vector<LazyFilter> filters(parts.size());
  // The tasks for the threads, each a part's number and the first block of a run.
  std::vector<std::pair<std::uint32_t, std::size_t>> runs;
  for (std::uint32_t number = 0; number < parts.size(); ++number) {
    const std::size_t count = parts[number].segment->blocks();
    for (std::size_t first = 0; first < count; first += blocks_per_run) runs.emplace_back(number, first);
  }

  std::vector<Partial> partials(is_worth_threads(parts) ? std::min(thread_count(), runs.size()) : 1);
  std::atomic<std::size_t> next_run = 0;
  SharedCeiling ceiling(scanner.plan().keep);
  parallel_for(partials.size(), [&](std::size_t thread) {
    // A local copy, since the threads' counts would share a cache line in `partials`.
    Partial partial = scanner.plan().empty_partial();
    // A thread takes the next run at each of its turns, until none is left.
    fetching_together(runs.size(), [&](std::size_t /*turn*/) {
      const std::size_t run = next_run++;
      if (run >= runs.size()) return;
      stop.check();
      const auto [number, first] = runs[run];
      const Part& part = parts[number];
      LazyFilter& lazy = filters[number];
      std::call_once(lazy.made, [&] { lazy.filter.emplace(scanner.plan().filter, *part.segment); });
      scanner.scan_run({part, number, *lazy.filter, first,
                        std::min(first + blocks_per_run, part.segment->blocks()), &ceiling},
                       partial, stop);
    });
    partial.best.offer_waiting();
    partials[thread] = std::move(partial);
  });

  for (const Part& part : parts) {
    part.segment->throw_if_truncated();
    part.segment->motifs().save();
  }
  for (std::size_t thread = 1; thread < partials.size(); ++thread) {
    stop.check();
    partials.front().merge(partials[thread]);
  }
  return std::move(partials.front());
}

}  // namespace dejaboard::engine
