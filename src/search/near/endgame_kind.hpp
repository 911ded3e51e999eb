#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "chess/pattern.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

/// The kind of an endgame: for each colour, its numbers of queens, of rooks and of minor pieces. People
/// forget where the pieces stood, but not that it was a rook ending.
class EndgameKind {
 public:
  /// Returns nothing unless the pattern is a whole board, with both kings and few other pieces.
  static std::optional<EndgameKind> drawn_in(const Pattern& pattern);

  /// How many pieces the board has too many or too few. A queen counts twice.
  unsigned distance_to(const Board& board) const;
  /// For each lane of a block, a lower bound of `distance_to` over all the game's positions.
  std::array<std::uint8_t, block_lanes> least_distances(const Segment& segment, std::size_t block) const;

  void serialize(auto& archive) { archive(counts_); }

 private:
  static EndgameKind of(const Board& board);
  int pieces_of(Color color) const;

  std::array<std::uint8_t, 6> counts_{};
};

}  // namespace dejaboard::engine
