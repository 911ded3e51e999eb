#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "chess/board.hpp"
#include "chess/square.hpp"

// The letters and words for pieces and squares.
namespace dejaboard::engine {

inline constexpr std::string_view piece_letters = "-PNBRQKpnbrqk";

constexpr char letter_of(Piece piece) { return piece_letters[index(piece)]; }
constexpr char letter_of(Role role) { return letter_of(make_piece(Color::white, role)); }

constexpr std::optional<Piece> parse_piece(char letter) {
  const std::size_t at = piece_letters.find(letter, 1);
  if (at == std::string_view::npos) return std::nullopt;
  return static_cast<Piece>(at);
}

/// Upper case only.
constexpr std::optional<Role> parse_role(char letter) {
  switch (letter) {
    case 'P': return Role::pawn;
    case 'N': return Role::knight;
    case 'B': return Role::bishop;
    case 'R': return Role::rook;
    case 'Q': return Role::queen;
    case 'K': return Role::king;
    default: return std::nullopt;
  }
}

constexpr bool is_file(char c) { return c >= 'a' && c <= 'h'; }
constexpr bool is_rank(char c) { return c >= '1' && c <= '8'; }
constexpr char file_letter(int file) { return static_cast<char>('a' + file); }
constexpr char rank_digit(int rank) { return static_cast<char>('1' + rank); }

constexpr std::optional<Square> parse_square(std::string_view text) {
  if (text.size() != 2 || !is_file(text[0]) || !is_rank(text[1])) return std::nullopt;
  return Square(text[0] - 'a', text[1] - '1');
}

inline std::string name_of(Square square) { return {file_letter(square.file()), rank_digit(square.rank())}; }
constexpr std::string_view name_of(Color color) { return color == Color::white ? "white" : "black"; }
constexpr std::string_view name_of(Role role) {
  constexpr std::array<std::string_view, 6> names{"pawn", "knight", "bishop", "rook", "queen", "king"};
  return names[index(role)];
}
/// "white knight". `piece` must not be `Piece::none`.
inline std::string name_of(Piece piece) {
  return std::string(name_of(color_of(piece))).append(" ").append(name_of(role_of(piece)));
}

}  // namespace dejaboard::engine
