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
  ExactScanner(Plan exact_plan, const Kernel& kernel);

  void scan_run(const BlockRun& run, Partial& partial, const Stop& stop) const override;
  std::optional<Match> explain(const Segment& segment, Slot slot, const Stop& stop) const override;

 private:
  const std::vector<Alternative>& alternatives() const {
    return std::get<std::vector<Alternative>>(plan().sought);
  }
  std::size_t next_with_candidates(const BlockRun& run, std::size_t number, Block& block) const;
  /// With a `aggregator`, every alternative is traced in every game.
  LaneMask matches(const BlockRun& run, Block& block, Aggregator* aggregator) const;

  /// One for each alternative.
  std::vector<MatcherPtr> matchers_;
};

}  // namespace dejaboard::engine
