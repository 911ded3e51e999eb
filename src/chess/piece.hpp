#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace dejaboard {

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

inline constexpr auto all_pieces = [] {
  std::array<Piece, content_count - 1> pieces{};
  for (std::size_t i = 0; i < pieces.size(); ++i) pieces[i] = static_cast<Piece>(i + 1);
  return pieces;
}();

}  // namespace dejaboard
