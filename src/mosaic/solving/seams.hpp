#pragma once

#include <vector>

#include "mosaic/solving/candidates.hpp"

namespace dejaboard::engine {

/// "`second` may lie on that side of `first`": their edges there differ on one square at most.
struct Link {
  std::size_t first;
  std::size_t second;
  /// Right or bottom.
  Side side;
  double evidence = 0;
  /// What the loops of four tiles that it is part of add.
  double support = 0;
};

/// Weighs whether candidates are neighbours. Evidence is the natural logarithm of how much likelier what
/// was typed is if they are than if they are not.
class Seams {
 public:
  /// Learns how often unrelated edges agree, and which fills tend to meet. `candidates` must outlive it.
  Seams(const Candidates& candidates, std::size_t places);

  /// For `b` lying on that side of `a`.
  double evidence(const Candidate& a, Side side, const Candidate& b) const;
  double border_evidence(const Candidate& candidate, Side side) const;
  /// What the evidence for a join must make up for: the odds against any two tiles being neighbours.
  double doubt() const { return doubt_; }

  /// The strongest first.
  const std::vector<Link>& links() const { return links_; }

 private:
  /// Gives how many pairs of edges on the same side differ on no square, and on one.
  std::array<double, 2> find_links(Side side);
  void learn_chance(const std::array<double, 2>& close_pairs, double places);
  void learn_fills();
  void find_loops(double places);

  const Candidates& candidates_;
  std::vector<Link> links_;
  double doubt_ = 0;
  /// By the number of squares that differ, before what those say themselves.
  std::array<double, 9> agreement_{};
  /// By whether the seam is a bottom one, then the first fill and the second.
  std::array<std::array<std::array<double, fill_count>, fill_count>, 2> fill_evidence_{};
};

}  // namespace dejaboard::engine
