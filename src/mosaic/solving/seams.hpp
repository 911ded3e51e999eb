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
  /// The same without the fills, if `Phases` speak for those.
  double evidence_beside_phases(const Candidate& a, Side side, const Candidate& b) const;
  /// For `b` lying beyond the corner that follows that side of `a`, clockwise.
  double corner_evidence(const Candidate& a, Side side, const Candidate& b) const;
  /// Whether many tiles are absent, and the fills are as `Phases` expects.
  bool has_phases() const { return has_phases_; }
  double border_evidence(const Candidate& candidate, Side side) const;
  /// What the evidence for a join must make up for: the odds against any two tiles being neighbours.
  double doubt() const { return doubt_; }
  /// The same on a grid of so many places.
  double doubt_among(std::size_t places) const;

  /// The strongest first.
  const std::vector<Link>& links() const { return links_; }

 private:
  /// Gives how many pairs of edges on the same side differ on no square, and on one.
  std::array<double, 2> find_links(Side side);
  void learn_chance(const std::array<double, 2>& close_pairs, double places);
  void learn_fills(double places);
  double fill_evidence(const Candidate& a, Side side, const Candidate& b) const;
  void find_loops(double places);

  const Candidates& candidates_;
  std::vector<Link> links_;
  double doubt_ = 0;
  bool has_phases_ = false;
  /// By the number of squares that differ, before what those say themselves.
  std::array<double, 9> agreement_{};
  /// By whether the seam is a bottom one, then the first fill and the second.
  std::array<std::array<std::array<double, fill_count>, fill_count>, 2> fill_evidence_{};
};

}  // namespace dejaboard::engine
