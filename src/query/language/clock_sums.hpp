// Arithmetic on clocks. They are no part of a board, so a comparison of them becomes a `Clocked`, not a term.
#pragma once

#include <optional>
#include <string_view>

#include "query/condition.hpp"

namespace dejaboard::engine {

/// A number of seconds as a sum. Returns nothing if the term reads the board.
std::optional<Clocked> as_clock_sum(const Term& term);

/// A time with tenths or minutes, such as `0.5` or `1:30`. Returns nothing for any other word.
std::optional<Clocked> clock_reading(std::string_view word);

Clocked combined(Clocked left, const Clocked& right, bool subtracts);
/// `sign` is `<`, `<=`, `>`, `>=`, `=`, `==` or `!=`.
Clocked compared(const Clocked& left, std::string_view sign, const Clocked& right);

}  // namespace dejaboard::engine
