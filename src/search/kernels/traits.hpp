#pragma once

#include <cstddef>
#include <cstdint>

namespace dejaboard::engine {

/// A property of a position at which a game matches. A game with several such positions can have opposite
/// traits.
enum class Trait : std::uint8_t {
  queens_on,
  queens_off,
  /// On the files a to c, d and e, or f to h.
  white_king_left,
  white_king_centre,
  white_king_right,
  black_king_left,
  black_king_centre,
  black_king_right,
  /// By the move's number.
  opening,
  middlegame,
  late,
};
inline constexpr std::size_t trait_count = 11;
inline constexpr int last_opening_move = 15;
inline constexpr int last_middlegame_move = 35;

constexpr unsigned bit_of(Trait trait) { return 1U << static_cast<unsigned>(trait); }

}  // namespace dejaboard::engine
