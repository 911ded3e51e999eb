#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <compare>
#include <cstddef>
#include <cstdint>

namespace dejaboard::engine {

/// One of the 64 squares: a1 is 0, b1 is 1, h8 is 63. Files and ranks count from 0.
class Square {
 public:
  constexpr Square() = default;
  constexpr explicit Square(int number) : number_(static_cast<std::uint8_t>(number)) {}
  constexpr Square(int file, int rank) : Square(rank * 8 + file) {}

  static constexpr bool exists(int file, int rank) { return file >= 0 && file < 8 && rank >= 0 && rank < 8; }

  constexpr int number() const { return number_; }
  constexpr int file() const { return number_ & 7; }
  constexpr int rank() const { return number_ >> 3; }

  constexpr auto operator<=>(const Square&) const = default;

 private:
  std::uint8_t number_ = 0;
};

constexpr std::size_t index(Square square) { return static_cast<std::size_t>(square.number()); }

inline constexpr auto all_squares = [] {
  std::array<Square, 64> squares{};
  for (int number = 0; number < 64; ++number) squares[index(Square(number))] = Square(number);
  return squares;
}();

/// A set of squares: bit n stands for square n. Iterating yields them in ascending order.
class Bitboard {
 public:
  constexpr Bitboard() = default;
  constexpr explicit Bitboard(std::uint64_t bits) : bits_(bits) {}
  constexpr explicit Bitboard(Square square) : bits_(std::uint64_t{1} << square.number()) {}

  static constexpr Bitboard all() { return Bitboard(~std::uint64_t{0}); }
  static constexpr Bitboard light() { return Bitboard(std::uint64_t{0x55aa55aa55aa55aa}); }
  static constexpr Bitboard file(int file) { return Bitboard(std::uint64_t{0x0101010101010101} << file); }
  static constexpr Bitboard rank(int rank) { return Bitboard(std::uint64_t{0xff} << (8 * rank)); }

  constexpr std::uint64_t bits() const { return bits_; }
  constexpr bool any() const { return bits_ != 0; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool several() const { return (bits_ & (bits_ - 1)) != 0; }
  constexpr int count() const { return std::popcount(bits_); }
  constexpr bool contains(Square square) const { return ((bits_ >> square.number()) & 1) != 0; }

  /// The set must not be empty, here and in `last`.
  constexpr Square first() const {
    assert(any());
    return Square(std::countr_zero(bits_));
  }
  constexpr Square last() const {
    assert(any());
    return Square(63 - std::countl_zero(bits_));
  }

  constexpr Bitboard with(Square square) const { return *this | Bitboard(square); }
  constexpr Bitboard without(Square square) const { return *this & ~Bitboard(square); }

  constexpr Bitboard operator~() const { return Bitboard(~bits_); }
  constexpr Bitboard operator&(Bitboard other) const { return Bitboard(bits_ & other.bits_); }
  constexpr Bitboard operator|(Bitboard other) const { return Bitboard(bits_ | other.bits_); }
  constexpr Bitboard& operator&=(Bitboard other) { return *this = *this & other; }
  constexpr Bitboard& operator|=(Bitboard other) { return *this = *this | other; }
  constexpr bool operator==(const Bitboard&) const = default;

  struct Iterator {
    std::uint64_t rest;
    constexpr Square operator*() const { return Bitboard(rest).first(); }
    constexpr void operator++() { rest &= rest - 1; }
    constexpr bool operator==(const Iterator&) const = default;
  };
  constexpr Iterator begin() const { return {bits_}; }
  static constexpr Iterator end() { return {0}; }

 private:
  std::uint64_t bits_ = 0;
};

}  // namespace dejaboard::engine
