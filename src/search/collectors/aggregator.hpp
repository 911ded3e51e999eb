#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "query/query.hpp"
#include "search/collectors/tallies.hpp"
#include "search/kernels/block.hpp"

namespace dejaboard::engine {

/// Fills `Tallies` from the traces of one segment's blocks. For one thread.
class Aggregator {
 public:
  Aggregator(const Segment& segment, SummaryDepth depth, Tallies& tallies);

  /// Takes the moments at which an alternative, which must outlive this, holds in `lanes` of the present
  /// block.
  void note(const Alternative& alternative, LaneMask lanes, const Trace& trace);
  /// Ends the block.
  void count_noted(const Block& block);
  /// Ends the work: until then the tallies lack some of the counts.
  void hand_over();

 private:
  /// As the query is drawn, flipped, mirrored, or both.
  static constexpr std::size_t turns = 4;
  using LaneTraits = std::array<std::uint16_t, block_lanes>;

  struct Hit {
    std::size_t moment = 0;
    const Transform* transform = nullptr;
  };

  void add_traits(const Block& block, std::size_t turn, LaneTraits& traits) const;
  void count_next_moves(const Block& block);

  const Segment& segment_;
  Tallies& tallies_;
  /// Absent where only the questions are wanted.
  std::optional<NumberedCounts> players_;
  std::optional<NumberedCounts> openings_;
  std::vector<std::uint32_t> games_by_traits_;
  std::vector<std::uint32_t> games_by_month_;

  LaneMask noted_ = 0;
  std::array<Hit, block_lanes> hits_{};
  std::array<Trace, turns> by_turn_;
  Trace firsts_;
};

}  // namespace dejaboard::engine
