#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "chess/game.hpp"

// The words and codes for a game's id, result, variant, speed and opening.
namespace dejaboard::engine {

std::string to_string(GameId id);
std::optional<GameId> parse_game_id(std::string_view text);

/// `1-0`, `0-1`, `1/2-1/2` or `*`.
std::string_view to_string(Result result);

struct ResultWord {
  Result result;
  std::size_t length;
};
/// The result that `text` begins with, also when typeset (`½–½`).
std::optional<ResultWord> leading_result(std::string_view text);

/// Lichess's JSON key, or `bughouse`.
std::string_view to_string(Variant variant);
/// The value of a PGN `Variant` tag.
std::string_view tag_value(Variant variant);
/// Any of the names that sites and programs use, in any case.
std::optional<Variant> parse_variant(std::string_view name);

std::optional<Speed> parse_speed(std::string_view name);
/// Classes a `TimeControl` tag as its site would; as Lichess would when there is no site.
Speed speed_of(std::string_view time_control, Site site);

/// Reads the first three characters. Unknown if they are no code.
Eco parse_eco(std::string_view text);

}  // namespace dejaboard::engine
