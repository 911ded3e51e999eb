// Ranges of time on a clock. Their ends count tenths of a second, and the upper one may be `unbounded`.
#pragma once

#include <string>
#include <string_view>

#include "base/range.hpp"

namespace dejaboard::engine {

inline constexpr int tenths_in_a_second = 10;
inline constexpr int tenths_in_a_minute = 600;

/// Reads seconds: `0-9`, `60-`, `0-0.5` or `2`. As on a clock, 2 goes up to 2.9. Throws `InputError`.
Range<int> parse_seconds_range(std::string_view text);
std::string seconds_range_text(Range<int> tenths);

/// `2.5 seconds`, `3 minutes`, `3 minutes 20 seconds`.
std::string time_in_words(int tenths);
/// `under 10 seconds`, `20 to 30 seconds`, `at least 2 minutes`.
std::string time_in_words(Range<int> tenths);

}  // namespace dejaboard::engine
