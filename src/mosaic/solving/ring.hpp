#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "chess/tile.hpp"

// Comparing the outer rings of boards.
namespace dejaboard::engine {

/// The eight squares of an edge, four bits each, the first lowest.
using Edge = std::uint32_t;
inline constexpr Piece border_piece = Piece::white_rook;
inline constexpr Edge border_edge = 0x11111111U * index(border_piece);

Edge edge_of(const Board& board, Side side);
int edge_distance(Edge a, Edge b);
int ring_distance(const Board& a, const Board& b);

/// One of the eight ways to turn or mirror a board. Number 0 leaves it as it is.
struct Turn {
  int number = 0;

  static constexpr int count = 8;
  Square operator()(Square square) const;
  Board operator()(const Board& board) const;
  QrCells operator()(QrCells cells) const;
};

/// An index of rings by the six inner squares of each edge. Two rings that differ on at most three squares
/// agree on at least one such edge, so it finds near matches.
class RingIndex {
 public:
  void add(const Board& board, std::size_t number);
  /// The numbers added with those squares of `edge` on `side`.
  const std::vector<std::size_t>& sharing(Side side, Edge edge) const;

 private:
  std::unordered_map<std::uint32_t, std::vector<std::size_t>> numbers_;
};

}  // namespace dejaboard::engine
