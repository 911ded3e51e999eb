#pragma once

#include <optional>
#include <vector>

#include "search/cost_bound.hpp"
#include "search/scan.hpp"
#include "search/target_matcher.hpp"

namespace dejaboard {

/// Ranks games by their closest position. The kernel bounds each position's cost from below, and only
/// those that could still make the list are replayed for their true cost.
class NearSearch : public Matcher {
 public:
  /// Throws `InputError` for what cannot be ranked.
  NearSearch(const Query& query, const Snapshot& snapshot, const Kernel& kernel);

  void scan(const BlockRun& run, ScanResult& result) const override;
  std::optional<Hit> hit(GamePlace place) const override;

 private:
  struct CompiledReading {
    CostBound bound;
    std::optional<TargetMatcher> conditions;
  };

  void score_block(const BlockRun& run, std::size_t block, ScanResult& result) const;

  const Kernel& kernel_;
  std::vector<Reading> readings_;
  std::vector<CompiledReading> compiled_;
};

}  // namespace dejaboard
