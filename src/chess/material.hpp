#pragma once

#include <array>
#include <cstdint>

#include "chess/board.hpp"

namespace dejaboard::engine {

/// How many of each piece a board may hold.
struct Material {
  static constexpr std::uint8_t unlimited = 64;

  /// By `Piece`. The entries for `Piece::none` are unused.
  std::array<std::uint8_t, content_count> least{};
  std::array<std::uint8_t, content_count> most{};

  Material with_other_colors() const;

  bool matches(const Board& board) const;
  bool operator==(const Material&) const = default;
};

}  // namespace dejaboard::engine
