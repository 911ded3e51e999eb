#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "chess/board.hpp"

namespace dejaboard {

/// How many of each piece a board may hold.
struct Material {
  static constexpr std::uint8_t unlimited = 64;

  /// By `Piece`. The entries for `Piece::none` are unused.
  std::array<std::uint8_t, content_count> least{};
  std::array<std::uint8_t, content_count> most{};

  /// Reads `KRP* v KR`. Throws `InputError`.
  static Material parse(std::string_view text);

  Material with_other_colors() const;
  /// What both allow.
  Material within(const Material& other) const;
  bool matches(const Board& board) const;
  bool operator==(const Material&) const = default;
};

}  // namespace dejaboard
