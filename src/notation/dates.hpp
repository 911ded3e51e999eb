#pragma once

#include <string>
#include <string_view>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// Reads `2022.11.03`, `2022-11`, `2022.??.??`, `3 Nov 2022` and the like. Of `03.04.2022`, where either
/// could be the day, it keeps the year alone, and of a day that the month lacks, the month.
PlayTime parse_date(std::string_view date);

/// Adds `HH:MM[:SS]` to a whole date.
PlayTime at_clock(PlayTime date, std::string_view clock);

/// `2022-11-03`, `2022-11`, `2022`, or empty.
std::string date_text(PlayTime time);

}  // namespace dejaboard::engine
