#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>

#include "chess/square.hpp"

namespace dejaboard::engine {

enum class Color : std::uint8_t { white, black };
enum class Role : std::uint8_t { pawn, knight, bishop, rook, queen, king };

/// What stands on a square. The values are stored in libraries and must never change.
enum class Piece : std::uint8_t {
  none,
  white_pawn,
  white_knight,
  white_bishop,
  white_rook,
  white_queen,
  white_king,
  black_pawn,
  black_knight,
  black_bishop,
  black_rook,
  black_queen,
  black_king,
};

/// The twelve pieces and `Piece::none`.
inline constexpr std::size_t content_count = 13;
inline constexpr std::array both_colors{Color::white, Color::black};
inline constexpr std::array all_roles{Role::pawn, Role::knight, Role::bishop,
                                      Role::rook, Role::queen,  Role::king};

constexpr std::size_t index(Color color) { return static_cast<std::size_t>(color); }
constexpr std::size_t index(Role role) { return static_cast<std::size_t>(role); }
constexpr std::size_t index(Piece piece) { return static_cast<std::size_t>(piece); }

constexpr Color opposite(Color color) { return color == Color::white ? Color::black : Color::white; }
constexpr Piece make_piece(Color color, Role role) {
  return static_cast<Piece>(1 + 6 * index(color) + index(role));
}

/// `piece` must not be `Piece::none`, here and in `role_of`.
constexpr Color color_of(Piece piece) { return piece >= Piece::black_pawn ? Color::black : Color::white; }
constexpr Role role_of(Piece piece) {
  return static_cast<Role>(index(piece) - 1 - 6 * index(color_of(piece)));
}

constexpr Piece with_other_color(Piece piece) {
  return piece == Piece::none ? piece : make_piece(opposite(color_of(piece)), role_of(piece));
}

inline constexpr auto all_contents = [] {
  std::array<Piece, content_count> contents{};
  for (std::size_t i = 0; i < contents.size(); ++i) contents[i] = static_cast<Piece>(i);
  return contents;
}();

inline constexpr auto all_pieces = [] {
  std::array<Piece, content_count - 1> pieces{};
  for (std::size_t i = 0; i < pieces.size(); ++i) pieces[i] = static_cast<Piece>(i + 1);
  return pieces;
}();

/// Any arrangement of pieces, legal or not.
class Board {
 public:
  static constexpr Board standard() {
    constexpr std::array back_rank{Role::rook, Role::knight, Role::bishop, Role::queen,
                                   Role::king, Role::bishop, Role::knight, Role::rook};
    Board board;
    int file = 0;
    for (const Role role : back_rank) {
      board[Square(file, 0)] = make_piece(Color::white, role);
      board[Square(file, 1)] = Piece::white_pawn;
      board[Square(file, 6)] = Piece::black_pawn;
      board[Square(file, 7)] = make_piece(Color::black, role);
      ++file;
    }
    return board;
  }

  constexpr Piece operator[](Square square) const { return pieces_[index(square)]; }
  constexpr Piece& operator[](Square square) { return pieces_[index(square)]; }
  constexpr bool operator==(const Board&) const = default;
  /// Not defaulted, since `std::array` has no `<=>` in older versions of libc++.
  constexpr std::strong_ordering operator<=>(const Board& other) const {
    for (const Square square : all_squares) {
      if ((*this)[square] != other[square]) return (*this)[square] <=> other[square];
    }
    return std::strong_ordering::equal;
  }

 private:
  std::array<Piece, 64> pieces_{};
};

inline constexpr Board standard_board = Board::standard();

}  // namespace dejaboard::engine
