#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "search/fuzzy/check_scanner.hpp"
#include "search/fuzzy/clue_costs.hpp"
#include "search/scanner.hpp"

namespace dejaboard::engine {

/// Ranks games by the costs of the clues that they do not fit, and by how memorable they are. Those costs
/// depend on how rare each clue is, so a search first scans only to count, and then again to rank.
class FuzzyScanner : public Scanner {
 public:
  FuzzyScanner(Plan fuzzy_plan, const Kernel& kernel, const Stop& stop);

  /// Has a scanner go through all the games.
  using Scan = std::function<Partial(const Scanner&)>;
  /// Counts with this scanner, and returns the one that ranks.
  std::unique_ptr<FuzzyScanner> ranking(const Scan& scan, const Stop& stop) const;

  void scan_run(const BlockRun& run, Partial& partial, const Stop& stop) const override;
  std::optional<Match> explain(const Segment& segment, Slot slot, const Stop& stop) const override;

 private:
  class Stretch;

  FuzzyScanner(Plan fuzzy_plan, const Kernel& kernel, std::shared_ptr<const CheckScanner> checks,
               const Stop& stop);

  const FuzzyPlan& fuzzy() const { return std::get<FuzzyPlan>(plan().sought); }
  std::size_t colors() const { return fuzzy().clues.has_subject ? 2 : 1; }
  /// What the cost of a game's memorability is divided by.
  Cost discount() const { return fuzzy().are_own ? 3 : 1; }
  void count(const BlockRun& stretch, Partial& partial, const Stop& stop) const;
  /// For a search without a drawing.
  void rank_by_clues(const BlockRun& run, Stretch& stretch, Partial& partial) const;

  std::shared_ptr<const CheckScanner> checks_;
  /// These two are empty while it counts. The second ranks the positions of a drawing, if there is one.
  std::vector<ClueCosts> costs_;
  std::unique_ptr<Scanner> drawing_;
};

}  // namespace dejaboard::engine
