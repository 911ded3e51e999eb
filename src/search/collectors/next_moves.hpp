#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "query/query.hpp"
#include "search/collectors/tallies.hpp"
#include "search/kernels/block.hpp"

namespace dejaboard::engine {

/// Counts the games in which each move follows a matching position. A game counts once for each different
/// move, so a count is the total of the search that also asks for that move. For one thread and one segment.
class NextMoveCounter {
 public:
  /// Without `keeps_origins`, moves that are written alike, as `Nbd2` and `Nfd2` are as `Nd2`, count
  /// together.
  explicit NextMoveCounter(bool keeps_origins) : keeps_origins_(keeps_origins) {}

  /// Counts the moves after the moments at which an alternative holds in `lanes`. A block's calls must come
  /// together.
  void count(Block& block, const Alternative& alternative, LaneMask lanes, const Trace& trace,
             const Seats& seats);
  /// Calls `visit(lane, key, doer)` with those moves, and counts nothing.
  void list(Block& block, const Alternative& alternative, LaneMask lanes, const Trace& trace,
            const std::function<void(std::size_t, std::uint32_t, Color)>& visit) const;
  /// Counts a move that `list` gave for another line of a game, unless the game has been counted for it. Call
  /// it after `count` for that block.
  void add(std::uint32_t key, Slot slot, bool is_in_variation, Outcome outcome, const RatingAndDate& game);
  void add_to(Tallies& tallies) const;

 private:
  /// It fills one cache line.
  struct alignas(64) Entry {
    /// The games of `block` that have been counted.
    LaneMask counted = 0;
    std::uint32_t block = ~std::uint32_t{0};
    std::uint32_t key = 0;
    /// As in `Outcomes`. A segment has fewer than 65,536 games.
    std::array<std::uint16_t, 4> drawn{}, doer{}, subject{};
    std::uint16_t in_variations = 0;
    RatingAndDate played;

    /// Returns whether the game is new to it.
    bool count(std::uint32_t number, std::size_t lane, Outcome outcome, const RatingAndDate& game);
  };

  Entry& entry_of(const PlayedMove& move);

  bool keeps_origins_;
  /// By lane, for the block that is being counted.
  std::array<RatingAndDate, block_lanes> games_{};
  /// Ordinary moves, by piece, destination and kind of capture.
  std::vector<Entry> ordinary_;
  std::unordered_map<std::uint32_t, Entry> others_;
  /// Entries of `others_`, by a byte of their keys' hashes. That saves most lookups there.
  std::array<Entry*, 256> recent_{};
};

}  // namespace dejaboard::engine
