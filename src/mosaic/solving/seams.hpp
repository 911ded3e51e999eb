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
  /// The extra evidence from squares of four linked tiles that this link is part of.
  double support = 0;
};

/// Weighs whether candidates are neighbours. Evidence is the natural logarithm of how much likelier what
/// was typed is if they are than if they are not.
class Seams {
 public:
  /// Learns how often unrelated edges agree, and which fills tend to meet. `candidates` and `meter` must
  /// outlive it.
  Seams(const Candidates& candidates, std::size_t places, StopMeter& meter);

  /// The evidence for `b` lying on that side of `a`.
  double evidence(const Candidate& a, Side side, const Candidate& b) const;
  /// The same, but without the fills' evidence if `Phases` already accounts for that.
  double evidence_beside_phases(const Candidate& a, Side side, const Candidate& b) const;
  /// The evidence for `b` lying at `Place::beyond_corner(side)` of `a`.
  double corner_evidence(const Candidate& a, Side side, const Candidate& b) const;
  /// Whether `Phases` should be used: many tiles are absent, and the fills have the pattern that it expects.
  bool has_phases() const { return has_phases_; }
  double border_evidence(const Candidate& candidate, Side side) const;
  /// What the evidence for a join must make up for: the odds against any two tiles being neighbours.
  double doubt() const { return doubt_; }
  /// The same on a grid of so many places.
  double doubt_among(std::size_t places) const;

  /// The strongest first.
  const std::vector<Link>& links() const { return links_; }

 private:
  /// Adds the links across that side. Returns how many pairs of edges on the same side, which can agree only
  /// by chance, differ on no square and on one.
  std::array<double, 2> find_links(Side side);
  void learn_chance(const std::array<double, 2>& close_pairs, double places);
  void learn_fills(double places);
  double fill_evidence(const Candidate& a, Side side, const Candidate& b) const;
  void find_loops(double places);

  /// `Candidate::probabilities`, with its work counted.
  PieceConfusion::Odds probabilities(const Candidate& candidate, Square square) const;

  const Candidates& candidates_;
  StopMeter& meter_;
  std::vector<Link> links_;
  double doubt_ = 0;
  bool has_phases_ = false;
  /// The evidence of a seam by its number of differing squares, before those squares themselves are weighed.
  std::array<double, 9> agreement_{};
  /// By whether the seam is a bottom one, then the first fill and the second.
  std::array<std::array<std::array<double, fill_count>, fill_count>, 2> fill_evidence_{};
};

}  // namespace dejaboard::engine
