#pragma once

#include <optional>
#include <vector>

#include "search/collectors/aggregator.hpp"
#include "search/exact/matcher.hpp"
#include "search/scanner.hpp"

namespace dejaboard::engine {

/// Finds the games that meet any of a plan's alternatives.
class ExactScanner : public Scanner {
 public:
  ExactScanner(Plan exact_plan, const Kernel& kernel, const Stop& stop);

  void scan_run(const BlockRun& run, Partial& partial, const Stop& stop) const override;
  std::optional<Match> explain(const Segment& segment, Slot slot, const Stop& stop) const override;

 private:
  const std::vector<Alternative>& alternatives() const {
    return std::get<std::vector<Alternative>>(plan().sought);
  }
  /// The first block from `number` on in which the index leaves any game, or the end of the run.
  std::size_t next_with_candidates(const BlockRun& run, std::size_t number, Block& block) const;
  /// Returns the games of the block that match. With an `aggregator`, which needs every matching position, it
  /// tests each alternative even in games that have already matched.
  LaneMask matches(const BlockRun& run, Block& block, Aggregator* aggregator) const;

  /// One for each alternative.
  std::vector<MatcherPtr> matchers_;
  /// See `MatcherCompiler::index_passes`.
  std::size_t index_passes_ = 1;
};

}  // namespace dejaboard::engine
