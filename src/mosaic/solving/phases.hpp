#pragma once

#include <array>
#include <optional>

#include "mosaic/grid.hpp"
#include "mosaic/solving/candidates.hpp"

namespace dejaboard::engine {

/// In the puzzle, tiles are light and dark by turns, and blocks of 8 by 8 are grey and red by turns. So some
/// tiles' fills tell where they lie within a period of 16. This has the chance of each place for their
/// origin.
class Phases {
 public:
  /// Nothing is known.
  Phases();
  /// Of one tile, from its fill and from any side that is the border of such a grid.
  Phases(const Candidate& candidate, GridSize size);

  /// For the other tiles' origin lying at `shift`, against its lying anywhere.
  double evidence(const Phases& other, Place shift) const;
  void add(const Phases& other, Place shift);

 private:
  static constexpr GridSize period{16, 16};

  double chance_at(Place place) const;
  void normalise();

  std::array<double, period.places()> chances_{};
};

}  // namespace dejaboard::engine
