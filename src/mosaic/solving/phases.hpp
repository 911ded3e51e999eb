#pragma once

#include <array>
#include <optional>

#include "mosaic/grid.hpp"
#include "mosaic/solving/candidates.hpp"

namespace dejaboard::engine {

/// In the puzzle, tiles alternate between light and dark, and blocks of 8 by 8 between grey and red, so the
/// fills repeat every 16 rows and columns. The fills of a group of tiles therefore hint at where it lies
/// within that period. This holds the probability of each of the 256 places for the group's origin.
class Phases {
 public:
  /// Every place is equally likely.
  Phases();
  /// For a single tile, judging by its fill and by any of its edges that is the border of a grid of that
  /// size.
  Phases(const Candidate& candidate, GridSize size);

  /// The log odds that the other group's origin lies at `shift` from this one's, against its lying anywhere.
  double evidence(const Phases& other, Place shift) const;
  void add(const Phases& other, Place shift);

 private:
  static constexpr GridSize period{16, 16};

  double chance_at(Place place) const;
  void normalise();

  std::array<double, period.places()> chances_{};
};

}  // namespace dejaboard::engine
