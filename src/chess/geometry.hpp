#pragma once

#include <array>

#include "chess/bitboard.hpp"
#include "chess/piece.hpp"

// Lines and jumps on an empty board. A sliding move is tested with `between`, so there are no
// magic tables to fill at start-up.
namespace dejaboard {

struct Geometry {
  std::array<std::array<Bitboard, 64>, 2> pawn_attacks;
  std::array<std::array<Bitboard, 64>, 6> reach;
  std::array<std::array<Bitboard, 64>, 64> between;
};
extern const Geometry geometry;

inline Bitboard pawn_attacks(Color color, Square from) {
  return geometry.pawn_attacks[index(color)][index(from)];
}

/// Where a piece other than a pawn could move on an empty board.
inline Bitboard reach(Role role, Square from) { return geometry.reach[index(role)][index(from)]; }

/// The squares strictly between two that share a line or diagonal; otherwise none.
inline Bitboard between(Square from, Square to) { return geometry.between[index(from)][index(to)]; }

constexpr int home_rank(Color color) { return color == Color::white ? 0 : 7; }
constexpr int forward(Color color) { return color == Color::white ? 1 : -1; }

}  // namespace dejaboard
