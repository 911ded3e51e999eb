#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "query/query.hpp"
#include "search/collectors/next_moves.hpp"
#include "search/collectors/tallies.hpp"
#include "search/kernels/block.hpp"

namespace dejaboard::engine {

/// Fills `Tallies` from the traces of one segment's blocks. For one thread.
class Aggregator {
 public:
  /// `owners` is `Plan::owners`.
  Aggregator(const Segment& segment, SummaryDepth depth, const GameFilter& owners, Tallies& tallies);

  /// Records the moments at which an alternative holds in `lanes` of the current block. The alternative must
  /// outlive this.
  void note(Block& block, const Alternative& alternative, LaneMask lanes, const Trace& trace);
  /// Counts the games that were noted. Call it at the end of each block.
  void count_noted(Block& block);
  /// Adds the counts that it still holds to the tallies. Call it once, after the last block.
  void finish();

 private:
  /// The orientations of a match: as the query draws it, flipped, mirrored, or both.
  static constexpr std::size_t turns = 4;
  using LaneTraits = std::array<std::uint16_t, block_lanes>;

  struct Hit {
    std::size_t moment = 0;
    const Alternative* alternative = nullptr;
  };

  void add_traits(Block& block, std::size_t turn, LaneTraits& traits) const;
  /// Returns the subject's colour in that game.
  std::optional<Color> count_outcome(Block& block, std::size_t lane, Result result);

  const Segment& segment_;
  Tallies& tallies_;
  std::optional<SegmentFilter> owners_;
  NumberedCounts subjects_;
  bool counts_only_outcomes_;
  /// These three are absent unless the whole summary is wanted.
  std::optional<NextMoveCounter> next_moves_;
  std::optional<NumberedCounts> players_;
  std::optional<NumberedCounts> openings_;
  std::vector<std::uint32_t> games_by_traits_;
  std::vector<std::uint32_t> games_by_month_;

  LaneMask noted_ = 0;
  Seats seats_;
  std::array<Hit, block_lanes> hits_{};
  std::array<Trace, turns> by_turn_;
};

}  // namespace dejaboard::engine
