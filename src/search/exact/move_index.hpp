#pragma once

#include <cstddef>
#include <vector>

#include "search/exact/matcher.hpp"

namespace dejaboard::engine {

/// What the indexes can say about a move to one square, without reading a move. Such a move begins a stay,
/// and the marks at that moment say whether it captures or gives check.
class MoveIndex {
 public:
  /// `arriving` are the pieces that may stand on the square after the move.
  MoveIndex(const MovePattern& pattern, PieceSet arriving, bool gives_check);

  /// Those of `lanes` in which such a piece ever stands there.
  LaneMask candidates(const Segment& segment, std::size_t block, LaneMask lanes) const;
  /// See `Matcher::consult_index`.
  void consult(const Stretch& stretch) const;

 private:
  /// The games in which the piece arrives at a moment that has the marks that the move needs.
  StretchMasks with_arrival(const Stretch& stretch, Piece piece, const StretchMasks& wanted) const;
  /// Those of `lanes` in which every arrival of the piece is a move that fits, and no castling or promotion.
  LaneMask with_plain_arrivals(const Segment& segment, std::size_t block, Piece piece, LaneMask lanes) const;

  /// Empty if the move may go to several squares.
  std::vector<Piece> arriving_;
  Square to_{0};
  bool captures_;
  bool gives_check_;
  /// The move asks for nothing but its piece, its square and its marks.
  bool is_plain_ = false;
  /// It has no marks either, and no piece starts, castles or promotes on that rank.
  bool visits_are_proof_ = false;
};

}  // namespace dejaboard::engine
