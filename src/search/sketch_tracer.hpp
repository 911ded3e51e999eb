#pragma once

#include <vector>

#include "chess/sketch.hpp"
#include "search/block_view.hpp"
#include "search/rarity.hpp"

namespace dejaboard {

/// A sketch's squares and zones, compiled for the kernel. Immutable, so threads can share it.
class SketchTracer {
 public:
  SketchTracer(const Sketch& sketch, const Rarity& rarity);

  /// Those of `lanes` in which each rare piece of the sketch stands on its square at some time.
  /// It reads the index of visits, not the steps.
  LaneMask candidates(const Segment& segment, std::size_t block, LaneMask lanes) const {
    const Visit* visit = visits_.data();
    for (const Visit* end = visit + visits_.size(); visit != end && lanes != 0;) {
      LaneMask any = 0;
      do any |= segment.visits(visit->placement)[block];
      while (!visit++->ends_choice);
      lanes &= any;
    }
    return lanes;
  }

  /// Whether every candidate matches, as when the sketch names one piece.
  bool index_is_exact() const { return index_is_exact_; }

  /// Fills `trace` with the moments at which the sketch holds, the turn aside, and gives its union.
  /// Only `lanes` are meaningful, in both.
  LaneMask trace(const BlockView& view, LaneMask lanes, Trace& trace) const;

 private:
  struct Visit {
    std::uint16_t placement;
    bool ends_choice;
  };
  void choose_visits(const Sketch& sketch, const Rarity& rarity);

  std::vector<Visit> visits_;
  bool index_is_exact_ = false;
  /// The most telling squares first, so that later probes rarely run.
  std::vector<Probe> probes_;
  /// For each zone, probes that hold while its pieces are nowhere in it.
  std::vector<std::vector<Probe>> absences_;
};

}  // namespace dejaboard
