#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "chess/board.hpp"
#include "query/query.hpp"
#include "search/kernels/block.hpp"

namespace dejaboard::engine {

/// Where a game first matches.
struct FirstMatch {
  std::size_t moment = 0;
  const Alternative* alternative = nullptr;
  /// Set if the match is not in this lane but in another line of its game, so that `moment` means nothing.
  std::optional<Color> doer_in_line{};
  bool is_in_variation = false;
};

/// The orientations of a match: as the query draws it, flipped, mirrored, or both.
inline constexpr std::size_t orientations = 4;
constexpr std::size_t orientation_of(const Transform& transform) {
  return (transform.swap_colors ? 1U : 0U) + (transform.reverse_files ? 2U : 0U);
}

/// Finds which of a plan's `boards` each game of a block shows at its matching moments. For one thread.
class BoardSightings {
 public:
  /// The boards must all differ, and outlive this.
  explicit BoardSightings(std::span<const Board> boards) : boards_(boards), sightings_(boards.size()) {}

  /// The alternative must not be shifted, and must outlive this.
  void note(Block& block, const Alternative& alternative, LaneMask lanes, const Trace& trace);

  /// Adds a board that another line of the game shows, unless it has been noted.
  void add(std::size_t board, std::size_t lane, FirstMatch first) {
    Sightings& seen = sightings_.at(board);
    if ((std::exchange(seen.lanes, seen.lanes | lane_bit(lane)) & lane_bit(lane)) == 0)
      seen.firsts[lane] = first;
  }

  /// Calls `visit(board, lane, first_match)` once for each board that each game showed, and forgets them.
  template <typename Visit>
  void take(const Visit& visit) {
    for (std::size_t board = 0; board < sightings_.size(); ++board) {
      for_each_lane(std::exchange(sightings_[board].lanes, 0),
                    [&](std::size_t lane) { visit(board, lane, sightings_[board].firsts[lane]); });
    }
  }

 private:
  struct Sightings {
    LaneMask lanes = 0;
    std::array<FirstMatch, block_lanes> firsts{};
  };

  const std::vector<Board>& boards_under(const Transform& transform);

  std::span<const Board> boards_;
  std::array<std::vector<Board>, orientations> oriented_;
  std::vector<Sightings> sightings_;
  /// The games of the block, as far as they have been replayed.
  std::array<Board, block_lanes> replayed_;
};

}  // namespace dejaboard::engine
