#pragma once

#include <array>

#include "chess/pattern.hpp"
#include "library/snapshot.hpp"

namespace dejaboard {

/// In what share of a snapshot's games each piece ever stands on each square.
class Rarity {
 public:
  explicit Rarity(const Snapshot& snapshot);

  double share(Piece piece, Square square) const { return shares_[placement(piece, square)]; }
  /// An upper bound for a choice of pieces. A square that may be empty gives 1.
  double share(PieceSet pieces, Square square) const;

 private:
  std::array<double, placement_count> shares_{};
};

}  // namespace dejaboard
