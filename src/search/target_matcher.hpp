#pragma once

#include <vector>

#include "search/block_facts.hpp"
#include "search/sketch_tracer.hpp"

namespace dejaboard {

/// Finds a target in 64 games at once, by combining traces. Immutable, so threads can share it.
/// `first_match` in reference.hpp is its plain counterpart.
class TargetMatcher {
 public:
  TargetMatcher(const Target& target, const Rarity& rarity);

  /// Those of `lanes` that might match, told without reading the steps.
  LaneMask candidates(const Segment& segment, std::size_t block, LaneMask lanes) const;

  /// Fills `trace` with the moments at which the target is met, and gives its union.
  /// Only the lanes given back are meaningful in `trace`.
  LaneMask match(const BlockView& view, LaneMask lanes, BlockFacts& facts, Trace& trace) const;

  /// Whether every candidate matches.
  bool index_is_exact() const { return index_is_exact_; }

 private:
  LaneMask keep_followed(const BlockView& view, LaneMask lanes, BlockFacts& facts, Trace& trace) const;

  Target target_;
  SketchTracer tracer_;
  bool index_is_exact_;
  std::vector<SketchTracer> later_tracers_;
};

}  // namespace dejaboard
