#pragma once

#include <span>
#include <vector>

#include "library/segment.hpp"
#include "search/kernel.hpp"

namespace dejaboard {

/// For each moment of a block's games, the lanes in which something holds. Moment 0 is the start and
/// moment n follows row n - 1. Moments past the end of a trace are empty.
using Trace = std::vector<LaneMask>;

/// One block of games, with the kernel that scans it.
struct BlockView {
  const Kernel& kernel;
  const Segment& segment;
  std::size_t block;
  /// The block that will be scanned after it, if not the next.
  std::optional<std::size_t> next{};
  /// Only a measurement turns this off.
  bool may_stop_early = true;

  std::span<const StepRow> rows() const { return segment.rows(block); }
  Slot slot(std::size_t lane) const { return slot_of(block, lane); }

  const StepRow* next_rows() const {
    return next ? segment.rows(*next).data() : rows().data() + rows().size();
  }

  /// Whether no pawn of these games can reach its home rank again.
  bool pawns_only_advance(LaneMask lanes) const {
    const auto variants = segment[format::variants].subspan(slot(0));
    std::uint8_t unusual = 0;
    for (const Variant variant : variants.first(std::min(variants.size(), block_lanes)))
      unusual |= static_cast<std::uint8_t>(variant);
    if (unusual == 0) return true;
    bool advance = true;
    for_each_lane(lanes, [&](std::size_t lane) { advance = advance && variants[lane] == Variant::standard; });
    return advance;
  }

  /// Each probe's state in the start positions of `lanes`.
  void seed(std::span<const Probe> probes, LaneMask lanes, LaneBytes* seeds) const {
    for (std::size_t i = 0; i < probes.size(); ++i) seeds[i].fill(probes[i].usual_start);
    for_each_lane(segment.custom_starts(block) & lanes, [&](std::size_t lane) {
      const Board& board = segment.start(slot(lane)).board;
      for (std::size_t i = 0; i < probes.size(); ++i) seeds[i][lane] = probes[i].state_of(board);
    });
  }

  /// How many plies a game has completed at a moment.
  std::size_t ply_at(std::size_t lane, std::size_t moment) const {
    std::size_t ply = 0;
    for (const StepRow& row : rows().first(moment)) ply += static_cast<std::size_t>(row[lane].completes());
    return ply;
  }
};

/// Keeps in `trace` the bits that `keep(moment)` gives, drops its empty end, and gives its union.
template <typename Keep>
LaneMask narrow(Trace& trace, Keep keep) {
  LaneMask lanes = 0;
  for (std::size_t moment = 0; moment < trace.size(); ++moment) lanes |= trace[moment] &= keep(moment);
  while (!trace.empty() && trace.back() == 0) trace.pop_back();
  return lanes;
}

}  // namespace dejaboard
