#pragma once

#include <optional>
#include <vector>

#include "search/exact/matcher.hpp"
#include "search/near/cost_bound.hpp"
#include "search/scanner.hpp"

namespace dejaboard::engine {

/// Ranks games by their closest position. The kernel bounds each position's cost from below, and only
/// those that could still make the list are replayed for their true cost.
class NearScanner : public Scanner {
 public:
  NearScanner(Plan near_plan, const Kernel& kernel);

  void scan_run(const BlockRun& run, Partial& partial, const Stop& stop) const override;
  std::optional<Match> explain(const Segment& segment, Slot slot, const Stop& stop) const override;

 private:
  struct CompiledReading {
    const Reading& reading;
    CostBound bound;
    MatcherPtr conditions;
  };

  void rank_block(const BlockRun& run, Block& block, BlockBounds& bounds, Partial& partial) const;

  std::vector<CompiledReading> readings_;
};

}  // namespace dejaboard::engine
