#pragma once

#include <array>

#include "chess/board.hpp"
#include "chess/square.hpp"

// Lines and jumps on an empty board. A sliding move is tested with `between`, so there are no
// magic tables to fill at start-up.
namespace dejaboard::engine {

/// A number below 240 for the distance in files and ranks from one square to another.
constexpr std::size_t offset_number(Square from, Square to) {
  const auto spread = [](Square square) { return index(square) + (index(square) & 56U); };
  return 119 + spread(to) - spread(from);
}

struct Geometry {
  std::array<std::array<Bitboard, 64>, 2> pawn_attacks;
  std::array<std::array<Bitboard, 64>, 6> reach;
  /// The squares between two squares, by `offset_number`, rotated so that bit 0 is the first square. A table
  /// indexed by both squares would not fit in the L1 cache.
  std::array<std::uint64_t, 240> between;
};
extern const Geometry geometry;

inline Bitboard pawn_attacks(Color color, Square from) {
  return geometry.pawn_attacks[index(color)][index(from)];
}

/// Where a piece other than a pawn could move on an empty board.
inline Bitboard reach(Role role, Square from) { return geometry.reach[index(role)][index(from)]; }

/// The squares strictly between two that share a line or diagonal; otherwise none.
inline Bitboard between(Square from, Square to) {
  return Bitboard(std::rotl(geometry.between[offset_number(from, to)], from.number()));
}

constexpr int home_rank(Color color) { return color == Color::white ? 0 : 7; }
constexpr int forward(Color color) { return color == Color::white ? 1 : -1; }

}  // namespace dejaboard::engine
