#pragma once

#include <vector>

#include "search/hit.hpp"
#include "search/scan.hpp"
#include "search/target_matcher.hpp"

namespace dejaboard {

/// Finds the games that meet any of a query's alternatives.
class ExactSearch : public Matcher {
 public:
  ExactSearch(const Query& query, const Rarity& rarity, const Kernel& kernel);

  void scan(const BlockRun& run, ScanResult& result) const override;
  std::optional<Hit> hit(GamePlace place) const override;

 private:
  std::size_t next_with_candidates(const BlockRun& run, std::size_t block) const;
  LaneMask matches(const BlockRun& run, const BlockView& view) const;

  const Kernel& kernel_;
  std::vector<Alternative> alternatives_;
  std::vector<TargetMatcher> matchers_;
};

}  // namespace dejaboard
