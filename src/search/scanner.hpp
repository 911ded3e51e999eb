#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "dejaboard/stop.hpp"
#include "search/kernels/kernel.hpp"
#include "search/match.hpp"
#include "search/plan.hpp"
#include "search/segment_filter.hpp"

namespace dejaboard::engine {

class SharedCeiling;

/// Some blocks of one part, for one thread.
struct BlockRun {
  const Part& part;
  /// Among the parts searched.
  std::uint32_t part_number;
  const SegmentFilter& filter;
  /// The first block of a stretch.
  std::size_t first;
  std::size_t end;
  /// Null unless several threads rank near misses together.
  SharedCeiling* ceiling = nullptr;
  /// For near misses: what each game of these blocks costs already, by its other clues. It may be empty.
  std::span<const Cost> other_costs{};
  /// In a scan of lines, the part that has their games. Otherwise null.
  const Part* owner = nullptr;
  /// In the scan of games that follows one of lines, what that found. Otherwise null.
  const PlacedLineHits* line_hits = nullptr;

  /// The same, for the stretch that begins with that block.
  BlockRun stretch_at(std::size_t block) const {
    return {part,    part_number, filter, block,    std::min(block + format::stretch_blocks, end),
            ceiling, {},          owner,  line_hits};
  }
  /// The games of a block that pass the filter, and are hits because of their lines.
  LaneMask wanted_for_lines(std::size_t block) const {
    const LaneMask lanes = line_hits != nullptr ? line_hits->wanted.in_block(block) : 0;
    return lanes != 0 ? filter.apply(block, lanes) : 0;
  }
  Cost cost_in_lines(Slot slot) const { return line_hits->by_slot.at(slot)->best.cost; }

  /// In a scan of lines, adds those in some lanes of a block.
  void add_lines(Partial& partial, std::size_t block, LaneMask lanes, Cost cost) const;
  /// Adds a game or a line with its cost as a near miss. Call it at most once for each.
  void offer(Partial& partial, Slot slot, Cost cost) const;
};

/// A plan, compiled for one kernel. Immutable, so threads can share it. Functions that take a `Stop` check it
/// every few milliseconds, and throw what it throws.
class Scanner {
 public:
  virtual ~Scanner() = default;

  const Plan& plan() const { return plan_; }
  const Kernel& kernel() const { return kernel_; }

  /// Adds to `partial` the games of a run that pass its filter and match.
  virtual void scan_run(const BlockRun& run, Partial& partial, const Stop& stop) const = 0;

  /// Scans a whole part on the calling thread.
  Partial scan(const Part& part, std::uint32_t part_number, const Stop& stop) const {
    Partial partial = plan_.empty_partial();
    scan_run({part, part_number, SegmentFilter(plan_.filter, *part.segment), 0, part.segment->blocks()},
             partial, stop);
    part.segment->throw_if_truncated();
    part.segment->motifs().save();
    return partial;
  }

  /// Where and how a game matches, if it does. It does not apply the plan's filter.
  virtual std::optional<Match> explain(const Segment& segment, Slot slot, const Stop& stop) const = 0;

 protected:
  Scanner(Plan plan, const Kernel& kernel) : plan_(std::move(plan)), kernel_(kernel) {}

 private:
  Plan plan_;
  Kernel kernel_;
};

}  // namespace dejaboard::engine
