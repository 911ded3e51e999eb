#pragma once

#include <span>
#include <vector>

#include "mosaic/solving/confusion.hpp"
#include "mosaic/solving/ring.hpp"
#include "mosaic/submission.hpp"

namespace dejaboard::engine {

/// A submission, turned the right way up.
struct Witness {
  const Submission* submission = nullptr;
  Board board;
  Turn turn;

  double weight() const { return submission->weight; }
};

using PieceConfusion = Confusion<content_count>;

/// The submissions that seem to describe one tile.
struct Candidate {
  std::vector<Witness> witnesses;
  /// What they say of the ring together. The inner squares are empty.
  Board ring;

  double weight() const;
  /// Of each content of a ring square, on these witnesses alone.
  PieceConfusion::Odds probabilities(Square square, const PieceConfusion& typing) const;
  /// Its witnesses must not have been turned before.
  Candidate turned(Turn turn) const;
};

struct Candidates {
  /// The best attested first.
  std::vector<Candidate> all;
  /// As seen wherever several witnesses outvote one.
  PieceConfusion typing;
};

/// Groups submissions by their rings; a shared frequency only lets them differ more. Blank ones are left
/// out. The result points into `submissions`.
Candidates gather_candidates(std::span<const Submission> submissions);

}  // namespace dejaboard::engine
