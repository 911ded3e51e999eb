#pragma once

#include <cstdint>

namespace dejaboard {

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

}  // namespace dejaboard
