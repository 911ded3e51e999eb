#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "chess/board.hpp"
#include "chess/square.hpp"

namespace dejaboard::engine {

/// A choice among the 13 contents of a square: bit n allows the `Piece` with value n.
class PieceSet {
 public:
  constexpr PieceSet() = default;
  constexpr explicit PieceSet(Piece piece) : bits_(static_cast<std::uint16_t>(1U << index(piece))) {}

  static constexpr PieceSet from_bits(unsigned bits) {
    PieceSet set;
    set.bits_ = static_cast<std::uint16_t>(bits & 0x1fffU);
    return set;
  }
  static constexpr PieceSet anything() { return ~PieceSet(); }
  static constexpr PieceSet any_piece() { return ~PieceSet(Piece::none); }
  static constexpr PieceSet of(Color color) { return from_bits(0x7eU << (6 * index(color))); }
  /// The white and the black piece of that role.
  static constexpr PieceSet of(Role role) { return from_bits(0x82U << index(role)); }

  constexpr unsigned bits() const { return bits_; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool contains(Piece piece) const { return ((bits() >> index(piece)) & 1U) != 0; }

  /// The only member, if there is exactly one.
  constexpr std::optional<Piece> single() const {
    if (!std::has_single_bit(bits_)) return std::nullopt;
    return static_cast<Piece>(std::countr_zero(bits_));
  }

  constexpr PieceSet with_other_colors() const {
    return from_bits((bits() & 1U) | ((bits() & 0x7eU) << 6U) | ((bits() >> 6U) & 0x7eU));
  }

  constexpr PieceSet operator~() const { return from_bits(~bits()); }
  constexpr PieceSet operator|(PieceSet other) const { return from_bits(bits() | other.bits()); }
  constexpr PieceSet operator&(PieceSet other) const { return from_bits(bits() & other.bits()); }
  constexpr bool operator==(const PieceSet&) const = default;

 private:
  std::uint16_t bits_ = 0;
};

/// What each square may hold. A new pattern allows anything anywhere.
class Pattern {
 public:
  constexpr Pattern() { allowed_.fill(PieceSet::anything()); }
  constexpr explicit Pattern(const Board& board) {
    for (const Square square : all_squares) (*this)[square] = PieceSet(board[square]);
  }

  constexpr PieceSet operator[](Square square) const { return allowed_[index(square)]; }
  constexpr PieceSet& operator[](Square square) { return allowed_[index(square)]; }
  constexpr bool operator==(const Pattern&) const = default;

  constexpr Bitboard constrained() const {
    Bitboard squares;
    for (const Square square : all_squares) {
      if ((*this)[square] != PieceSet::anything()) squares |= Bitboard(square);
    }
    return squares;
  }

  constexpr bool matches(const Board& board) const {
    for (const Square square : all_squares) {
      if (!(*this)[square].contains(board[square])) return false;
    }
    return true;
  }

 private:
  std::array<PieceSet, 64> allowed_{};
};

/// "One of these pieces stands somewhere on these squares."
struct Zone {
  PieceSet pieces;
  Bitboard squares;

  bool matches(const Board& board) const {
    for (const Square square : squares) {
      if (pieces.contains(board[square])) return true;
    }
    return false;
  }
  bool operator==(const Zone&) const = default;
};

/// All that a user can write down about one position.
struct Sketch {
  Pattern pattern;
  std::vector<Zone> zones;
  std::optional<Color> turn;

  /// The squares that the pattern or any zone constrains.
  Bitboard constrained() const {
    Bitboard squares = pattern.constrained();
    for (const Zone& zone : zones) squares |= zone.squares;
    return squares;
  }

  bool matches(const Board& board, Color to_move) const {
    if (turn.value_or(to_move) != to_move || !pattern.matches(board)) return false;
    for (const Zone& zone : zones) {
      if (!zone.matches(board)) return false;
    }
    return true;
  }
  bool operator==(const Sketch&) const = default;
};

}  // namespace dejaboard::engine
