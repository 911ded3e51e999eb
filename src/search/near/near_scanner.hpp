#pragma once

#include <optional>
#include <vector>

#include "search/exact/matcher.hpp"
#include "search/near/cost_bound.hpp"
#include "search/near/index_bound.hpp"
#include "search/scanner.hpp"

namespace dejaboard::engine {

/// Ranks games by their closest position. The index bounds each game's cost from below, then the kernel each
/// position's, and only those that could still make the list are replayed for their true cost.
class NearScanner : public Scanner {
 public:
  NearScanner(Plan near_plan, const Kernel& kernel, const Stop& stop);

  void scan_run(const BlockRun& run, Partial& partial, const Stop& stop) const override;
  std::optional<Match> explain(const Segment& segment, Slot slot, const Stop& stop) const override;

 private:
  struct CompiledReading {
    const Reading& reading;
    IndexBound index_bound;
    CostBound cost_bound;
    /// Null if there are none. Readings with equal conditions share one matcher.
    MatcherPtr conditions;
  };
  class Ranking;

  std::vector<CompiledReading> readings_;
  /// See `MatcherCompiler::index_passes`.
  std::size_t index_passes_ = 1;
};

}  // namespace dejaboard::engine
