#pragma once

#include <cstdint>
#include <optional>

#include "chess/board.hpp"
#include "chess/square.hpp"

namespace dejaboard::engine {

/// The values are stored in libraries and must never change.
enum class Variant : std::uint8_t {
  standard,
  chess960,
  from_position,
  crazyhouse,
  antichess,
  atomic,
  horde,
  king_of_the_hill,
  racing_kings,
  three_check,
  bughouse,
};
inline constexpr unsigned variant_count = 11;

struct Move {
  enum class Kind : std::uint8_t { normal, en_passant, castle, drop, null };

  Kind kind = Kind::null;
  /// Castling goes from the king to its rook, which is unambiguous in Chess960. A drop has `from == to`.
  Square from;
  Square to;
  /// The piece promoted to, or dropped.
  std::optional<Role> new_role;

  static constexpr Move normal(Square from, Square to, std::optional<Role> promotion = std::nullopt) {
    return {Kind::normal, from, to, promotion};
  }
  static constexpr Move en_passant(Square from, Square to) { return {Kind::en_passant, from, to, {}}; }
  static constexpr Move castle(Square king, Square rook) { return {Kind::castle, king, rook, {}}; }
  static constexpr Move drop(Role role, Square to) { return {Kind::drop, to, to, role}; }
  static constexpr Move null() { return {}; }

  constexpr bool castles_short() const { return to > from; }
  constexpr Square castled_king() const { return {castles_short() ? 6 : 2, from.rank()}; }
  constexpr Square castled_rook() const { return {castles_short() ? 5 : 3, from.rank()}; }
  constexpr Square en_passant_victim() const { return {to.file(), from.rank()}; }

  constexpr bool operator==(const Move&) const = default;
};

}  // namespace dejaboard::engine
