#pragma once

#include <string>
#include <vector>

#include "library/snapshot.hpp"
#include "search/query.hpp"

namespace dejaboard {

/// The player whose account a collection is.
struct Owner {
  Site site;
  /// Folded.
  std::string name;
};

/// Throws `InputError` if the filter takes a side and nothing says whose.
std::vector<Owner> owners_for(const GameFilter& filter, const Snapshot& snapshot);

/// Tests the games of one segment by their columns. `passes_filter` in reference.hpp is its plain
/// counterpart.
class SegmentFilter {
 public:
  SegmentFilter(const GameFilter& filter, const std::vector<Owner>& owners, const Segment& segment);

  /// Those of `lanes` that pass.
  LaneMask apply(std::size_t block, LaneMask lanes) const;

 private:
  bool passes(Slot slot) const;
  bool passes_for_side(Slot slot, Color side) const;
  bool name_is(format::Section<std::uint32_t> column, Slot slot, unsigned role) const;

  const GameFilter& filter_;
  const Segment& segment_;
  bool active_;
  /// For each name, which of the filter's names it fits: each is folded once, not once a game.
  std::vector<std::uint8_t> roles_;
};

}  // namespace dejaboard
