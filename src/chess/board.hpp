#pragma once

#include <array>

#include "chess/piece.hpp"
#include "chess/square.hpp"

namespace dejaboard {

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
  constexpr auto operator<=>(const Board&) const = default;

 private:
  std::array<Piece, 64> pieces_{};
};

inline constexpr Board standard_board = Board::standard();

}  // namespace dejaboard
