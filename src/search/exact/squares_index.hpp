#pragma once

#include <cstdint>
#include <vector>

#include "search/exact/matcher.hpp"

namespace dejaboard::engine {

/// What the indexes of visits and stays can say about a pattern and its zones, without reading a move.
class SquaresIndex {
 public:
  SquaresIndex(const Squares& condition, const Rarity& rarity);

  /// Those of `lanes` in which each of the rarest clues is met at some time.
  LaneMask candidates(const Segment& segment, std::size_t block, LaneMask lanes) const;
  /// See `Matcher::consult_index`.
  void consult(const Stretch& stretch) const;

 private:
  /// One piece on one square that would satisfy a clue. Those of one clue are adjacent in `visits_`.
  struct Visit {
    std::uint16_t placement;
    bool ends_clue;
  };

  void add_visits(const Zone& clue);
  void keep_visitors(const Stretch& stretch) const;
  void keep_meetings(const Stretch& stretch) const;

  std::vector<Visit> visits_;
  /// The placements of the clues that are one piece on one square, the rarest first.
  std::vector<std::uint16_t> stays_;
  /// They are for a single clue, since nothing else must hold at the same moment.
  bool visits_are_proof_ = false;
  /// They are if they cover every clue.
  bool stays_are_proof_ = false;
};

}  // namespace dejaboard::engine
