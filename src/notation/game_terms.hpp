// The words and codes for a game's id, result, variant, speed and opening.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "chess/game.hpp"

namespace dejaboard::engine {

std::string to_string(GameId id);
std::optional<GameId> parse_game_id(std::string_view text);

/// `1-0`, `0-1`, `1/2-1/2` or `*`.
std::string_view to_string(Result result);

/// Lichess's JSON key, or `bughouse`.
std::string_view to_string(Variant variant);
/// The value of a PGN `Variant` tag.
std::string_view tag_value(Variant variant);
/// Any of the names that sites and programs use, in any case.
std::optional<Variant> parse_variant(std::string_view name);

/// Lichess's JSON key; empty if unknown.
std::string_view to_string(Speed speed);
std::optional<Speed> parse_speed(std::string_view name);

/// Empty if unknown.
std::string to_string(Eco eco);
/// Reads the first three characters. Unknown if they are no code.
Eco parse_eco(std::string_view text);

}  // namespace dejaboard::engine
