// Which notation some fields between slashes were meant to be, and where they go wrong.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace dejaboard::engine {

inline constexpr std::size_t leon_fields = 7;
inline constexpr std::size_t lefen_fields = 10;

/// Whether they are nearer to a LEON or a LEFEN than to a FEN.
bool seem_a_tile(std::span<const std::string_view> fields);

/// For fields that are too many or too few: which is missing, or where the slash strays.
std::string describe_miscount(std::span<const std::string_view> fields);

}  // namespace dejaboard::engine
