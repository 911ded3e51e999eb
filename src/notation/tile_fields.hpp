// Guesses whether a faulty text was meant as a FEN, a LEON or a LEFEN, and says where it goes wrong. `fields`
// are its parts between slashes.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace dejaboard::engine {

inline constexpr std::size_t leon_fields = 7;
inline constexpr std::size_t lefen_fields = 10;

/// Whether the fields are closer to a LEON or a LEFEN than to a FEN.
bool seem_a_tile(std::span<const std::string_view> fields);

/// The message for a wrong number of fields. It says which one is missing, or where the extra slash is.
std::string describe_miscount(std::span<const std::string_view> fields);

}  // namespace dejaboard::engine
