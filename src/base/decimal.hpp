// Reading numbers with a fraction. libc++ has no `std::from_chars` for doubles, and `strtod` follows the
// locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace dejaboard {

enum class Exponent : std::uint8_t { allowed, not_allowed };

/// Removes a number such as `12`, `-0.5`, `.5` or `1.849E+03` from the front of `text` and returns it.
/// Returns nothing if `text` does not begin with a number, or if the number, which is still removed, is
/// beyond a double's range. The result is the nearest double for up to 15 digits and powers of ten up to 22.
std::optional<double> take_decimal(std::string_view& text, Exponent exponent = Exponent::allowed);

}  // namespace dejaboard
