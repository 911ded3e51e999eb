#pragma once

#include <vector>

#include "search/hit.hpp"
#include "search/scan.hpp"
#include "search/target_matcher.hpp"

namespace dejaboard {

/// Finds the games that meet any of a query's alternatives. Immutable, so threads can share it.
class ExactSearch {
 public:
  ExactSearch(const Query& query, const Rarity& rarity, const Kernel& kernel);

  /// Those of `lanes` that pass the filter and match.
  LaneMask matches(const BlockRun& run, std::size_t block, LaneMask lanes) const;
  void scan(const BlockRun& run, ScanResult& result) const;

  /// A game's first match, if it has one; the filter is not asked.
  std::optional<Hit> hit(GamePlace place) const;

 private:
  const Kernel& kernel_;
  std::vector<Alternative> alternatives_;
  std::vector<TargetMatcher> matchers_;
};

}  // namespace dejaboard
