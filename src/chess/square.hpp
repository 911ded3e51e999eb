#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>

namespace dejaboard {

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

}  // namespace dejaboard
