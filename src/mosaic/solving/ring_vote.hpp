#pragma once

#include <vector>

#include "chess/pattern.hpp"
#include "mosaic/solving/candidates.hpp"

namespace dejaboard::engine {

/// Decides each ring square by a vote of all the tiles that share it: two along a seam, four at a corner. It
/// learns which pieces get mistaken for which, and trusts a submission less if it has other mistakes.
class RingVote {
 public:
  /// `patches` and `meter` must outlive it.
  RingVote(const std::vector<Patch>& patches, const PieceConfusion& typing, StopMeter& meter);

  /// For a tile or a hole. A square that nobody typed allows anything, and one that the vote leaves open
  /// allows each piece that is still likely. `likeliest` has the best guess.
  struct Verdict {
    Pattern allowed;
    Board likeliest;
  };
  Verdict decide(std::size_t patch, Place place) const;

 private:
  /// Null for a place with no tile.
  using Neighbourhood = std::array<std::array<const Candidate*, 3>, 3>;

  static Neighbourhood around(const Patch& patch, Place place);
  double log_sloppiness(const Witness& witness, Square disputed) const;
  /// Returns nothing if nobody typed the square.
  std::optional<PieceConfusion::Odds> weigh(const Patch& patch, Place place, const Neighbourhood& near,
                                            Square square) const;
  void learn();

  const std::vector<Patch>& patches_;
  StopMeter& meter_;
  PieceConfusion typing_;
  /// The expected mistakes on each ring square of the submissions that have any.
  std::unordered_map<const Submission*, std::array<float, 64>> mistakes_;
};

}  // namespace dejaboard::engine
