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
#include "segment/lines.hpp"

namespace dejaboard::engine {
namespace {

/// A summary hashes each name once in every run, so its runs are as long as still leaves each thread several.
std::size_t run_length(const Plan& plan, std::span<const Part> parts) {
  if (plan.summary < SummaryDepth::questions || !is_worth_threads(parts)) return format::stretch_blocks;
  std::size_t stretches = 0;
  for (const Part& part : parts) stretches += format::stretches_in(part.segment->blocks());
  return format::stretch_blocks * std::bit_floor(std::max<std::size_t>(stretches / (4 * thread_count()), 1));
}

/// The lanes that a plan scans, as parts: those that are searched, or else their lines and hidden copies.
class ScannedParts {
 public:
  /// `first_number` is that of the first part among those searched.
  ScannedParts(const Plan& plan, std::span<const Part> searched, std::uint32_t first_number)
      : plan_(plan), searched_(searched), first_number_(first_number) {
    if (plan.lines.is_scan_of_lines())
      fetching_together(searched.size(), [&](std::size_t number) { add_lines(number); });
    prepared_ = std::vector<Prepared>(parts().size());
  }

  std::span<const Part> parts() const { return plan_.lines.is_scan_of_lines() ? lines_ : searched_; }

  /// Some blocks of one of `parts`. Safe to call from several threads.
  BlockRun run(std::size_t number, std::size_t first, std::size_t end, SharedCeiling& ceiling) {
    const Part& part = parts()[number];
    const std::size_t origin = plan_.lines.is_scan_of_lines() ? origins_[number] : number;
    const Part* const owner = plan_.lines.is_scan_of_lines() ? &searched_[origin] : nullptr;
    const auto part_number = static_cast<std::uint32_t>(first_number_ + origin);
    Prepared& own = prepared_[number];
    std::call_once(own.made, [&] {
      // The header of the copy that is shown decides, so a hidden copy is filtered only when that is scanned.
      own.filter.emplace(plan_.filter, *part.segment, owner != nullptr ? &owner->hidden : nullptr);
      if (!plan_.lines.hits.empty())
        own.hits.emplace(plan_.lines.hits, part, part_number,
                         plan_.lines.variations == LinePlan::Variations::searched);
    });
    return {part,
            part_number,
            *own.filter,
            first,
            std::min(end, part.segment->blocks()),
            &ceiling,
            {},
            owner,
            own.hits ? &*own.hits : nullptr};
  }

  void finish() const {
    for (const Part& part : parts()) {
      part.segment->throw_if_truncated();
      part.segment->motifs().save();
    }
  }

 private:
  /// Made by the first thread that needs it.
  struct Prepared {
    std::once_flag made;
    std::optional<SegmentFilter> filter;
    std::optional<PlacedLineHits> hits;
  };

  void add_lines(std::size_t number) {
    const Part& part = searched_[number];
    if (plan_.lines.variations != LinePlan::Variations::ignored) {
      for (const auto& lines : line_segments(*part.segment))
        lines_.push_back({SegmentPtr(part.segment, lines.get())});
    }
    if (plan_.lines.reads_copies && part.segment->has_annotations() && !part.hidden.empty()) {
      SlotSet& shown = lines_.emplace_back(Part{part.segment}).hidden;
      for (std::size_t block = 0; block < part.segment->blocks(); ++block)
        shown.blocks.push_back(part.visible(block));
    }
    origins_.resize(lines_.size(), number);
  }

  const Plan& plan_;
  std::span<const Part> searched_;
  std::uint32_t first_number_;
  /// For a scan of lines: its parts, and the place in `searched_` that each is from.
  std::vector<Part> lines_;
  std::vector<std::size_t> origins_;
  std::vector<Prepared> prepared_;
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

void scan_part(const Scanner& scanner, const Part& part, std::uint32_t number, SharedCeiling& ceiling,
               Partial& partial, const Stop& stop) {
  ScannedParts scanned(scanner.plan(), {&part, 1}, number);
  for (std::size_t each = 0; each < scanned.parts().size(); ++each)
    scanner.scan_run(scanned.run(each, 0, format::max_blocks, ceiling), partial, stop);
  scanned.finish();
}

Partial scan_on_threads(const Scanner& scanner, std::span<const Part> searched, const Stop& stop) {
  ScannedParts scanned(scanner.plan(), searched, 0);
  const std::span<const Part> parts = scanned.parts();
  const std::size_t blocks_per_run = run_length(scanner.plan(), parts);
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
      scanner.scan_run(scanned.run(number, first, first + blocks_per_run, ceiling), partial, stop);
    });
    partial.best.offer_waiting();
    partials[thread] = std::move(partial);
  });

  scanned.finish();
  for (std::size_t thread = 1; thread < partials.size(); ++thread) {
    stop.check();
    partials.front().merge(partials[thread]);
  }
  return std::move(partials.front());
}

}  // namespace dejaboard::engine
