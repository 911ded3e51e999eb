#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "query/query.hpp"
#include "search/collectors/board_sightings.hpp"
#include "search/collectors/match_traits.hpp"
#include "search/collectors/next_moves.hpp"
#include "search/collectors/tallies.hpp"
#include "search/kernels/block.hpp"
#include "search/scanner.hpp"

namespace dejaboard::engine {

/// Fills a partial's `Tallies` from the traces of a run's blocks. In a scan of lines, it instead keeps what
/// each says about its game, for the scan of the games to count. For one thread.
class Aggregator {
 public:
  /// The plan is for an exact search. The arguments must outlive this.
  Aggregator(const Plan& plan, const BlockRun& run, Partial& partial);

  /// Records the moments at which an alternative holds in `lanes` of the current block. It is one of
  /// the plan's.
  void note(Block& block, const Alternative& alternative, LaneMask lanes, const Trace& trace);
  /// Counts the games that were noted. Call it at the end of each block.
  void count_noted(Block& block);
  /// Adds the counts that it still holds to the tallies. Call it once, after the last block.
  void finish();

 private:
  struct NextInLine {
    std::size_t lane;
    std::uint32_t key;
    LineMatch match;
  };

  /// Adds to `noted_`, and returns the lanes that are new there.
  LaneMask add_lanes(const Block& block, LaneMask lanes);
  LineMatch line_match(const Alternative& alternative, Color doer) const;
  void keep_for_games(Block& block);
  void add_from_lines(const Block& block, MatchTraits::Lanes& traits);
  void count_games(Block& block);
  void count_boards(Block& block, BoardSightings& sightings);
  void count_outcomes(Block& block);
  void count_headers(std::size_t block);
  void count_lists(std::size_t block, NumberedCounts& players, NumberedCounts& openings);

  const std::vector<Alternative>& alternatives_;
  const BlockRun& run_;
  const Segment& segment_;
  Tallies& tallies_;
  LineHits& lines_;
  std::optional<SegmentFilter> owners_;
  /// Absent until a game has a subject.
  std::optional<NumberedCounts> subjects_;
  /// If this is present, nothing is counted but `by_board_`.
  std::optional<BoardSightings> sightings_;
  std::vector<Outcomes> by_board_;
  /// These three are absent unless the whole summary is wanted.
  std::optional<NextMoveCounter> next_moves_;
  std::optional<NumberedCounts> players_;
  std::optional<NumberedCounts> openings_;
  std::vector<std::uint32_t> games_by_traits_;
  std::vector<std::uint32_t> games_by_month_;

  LaneMask noted_ = 0;
  Seats seats_;
  std::array<FirstMatch, block_lanes> firsts_{};
  MatchTraits traits_;
  std::vector<NextInLine> next_in_lines_;
};

}  // namespace dejaboard::engine
