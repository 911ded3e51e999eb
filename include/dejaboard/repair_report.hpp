#pragma once

#include <cstddef>

namespace dejaboard {

/// How a repair changed the number of games. It loses no record.
struct RepairReport {
  /// The games that became copies of other games.
  std::size_t merged = 0;
  /// The games that had been taken for copies, and now stand alone.
  std::size_t split = 0;
};

}  // namespace dejaboard
