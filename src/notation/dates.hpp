#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// Reads `2022.11.03`, `2022-11`, `2022.??.??`, `3 Nov 2022` and the like. It keeps only what is certain: the
/// year of `03.04.2022`, where day and month could be either way round, and the year and month of
/// `2022.02.30`.
PlayTime parse_date(std::string_view date);

/// Adds `HH:MM[:SS]` to a whole date.
PlayTime at_clock(PlayTime date, std::string_view clock);

/// The same for a game of which only the end is known, as in chess.com's `14:46:20 GMT+0100`. The clock is
/// converted to UTC, and is left out if its zone is unknown.
PlayTime ending_at_clock(PlayTime date, std::string_view clock);

/// The second of the day at which a game began, or ended. A time has at most one of them.
std::optional<unsigned> start_second(PlayTime time);
std::optional<unsigned> end_second(PlayTime time);

/// `2022-11-03`, `2022-11`, `2022`, or empty.
std::string date_text(PlayTime time);

}  // namespace dejaboard::engine
