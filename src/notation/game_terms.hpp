// The words and codes for a game's id, result, variant, speed, opening and date.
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

/// Reads `2022.11.03`, `2022-11`, `2022.??.??` and the like. Of `03.04.2022`, where either could be
/// the day, it keeps the year alone.
PlayTime parse_date(std::string_view date);

/// Adds `HH:MM[:SS]` to a whole date.
PlayTime at_clock(PlayTime date, std::string_view clock);

/// `2022-11-03`, `2022-11`, `2022`, or empty.
std::string date_text(PlayTime time);

}  // namespace dejaboard::engine
