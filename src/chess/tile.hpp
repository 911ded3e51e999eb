#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "chess/board.hpp"
#include "chess/square.hpp"

namespace dejaboard::engine {

enum class Fill : std::uint8_t { light_grey, dark_grey, light_red, dark_red };
inline constexpr std::size_t fill_count = 4;
constexpr std::size_t index(Fill fill) { return static_cast<std::size_t>(fill); }

/// Four by four cells of a QR code. Each hex digit of `bits` is a row, the highest the top one; in it
/// the lowest bit is the leftmost cell, and 1 is white.
struct QrCells {
  std::uint16_t bits = 0;

  static constexpr unsigned bit(int row, int column) { return 1U << (12 - 4 * row + column); }
  /// The cells lie on the squares from c6 to f3.
  static constexpr Square square(int row, int column) { return {2 + column, 5 - row}; }
  constexpr bool is_white(int row, int column) const { return (bits & bit(row, column)) != 0; }
  constexpr void whiten(int row, int column) { bits = static_cast<std::uint16_t>(bits | bit(row, column)); }
  constexpr auto operator<=>(const QrCells&) const = default;
};

/// A board of the mosaic puzzle.
struct Tile {
  Board board;
  Fill fill = Fill::light_grey;
  std::optional<QrCells> qr;

  bool operator==(const Tile&) const = default;
};

enum class Side : std::uint8_t { top, right, bottom, left };
inline constexpr std::array all_sides{Side::top, Side::right, Side::bottom, Side::left};
constexpr std::size_t index(Side side) { return static_cast<std::size_t>(side); }
constexpr Side opposite(Side side) { return all_sides[(index(side) + 2) % 4]; }

/// Rows read from left to right and columns from top to bottom, so facing edges line up.
constexpr Square edge_square(Side side, int along) {
  switch (side) {
    case Side::top: return {along, 7};
    case Side::right: return {7, 7 - along};
    case Side::bottom: return {along, 0};
    default: return {0, 7 - along};
  }
}

inline constexpr Bitboard ring_squares =
    Bitboard::file(0) | Bitboard::file(7) | Bitboard::rank(0) | Bitboard::rank(7);
inline constexpr Bitboard centre_squares =
    (Bitboard::file(3) | Bitboard::file(4)) & (Bitboard::rank(3) | Bitboard::rank(4));

}  // namespace dejaboard::engine
