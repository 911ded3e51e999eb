#pragma once

#include <span>
#include <vector>

#include "chess/pattern.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

/// In what share of the searched games each piece ever stands on each square. It decides the order of the
/// work, and never the answer.
class Rarity {
 public:
  Rarity() = default;
  explicit Rarity(std::span<const Part> parts);

  double share(Piece piece, Square square) const { return shares_[placement(piece, square)]; }
  /// An upper bound for a choice of pieces. A square that may be empty gives 1.
  double share(PieceSet pieces, Square square) const;

  void serialize(auto& archive) { archive(shares_); }

 private:
  /// Not an array, which would swell the stack of each of a server's threads as plans are passed on.
  std::vector<double> shares_ = std::vector<double>(placement_count);
};

}  // namespace dejaboard::engine
