#pragma once

#include <string_view>

namespace dejaboard::engine {

/// Whether one record of a game has every tag, comment, variation and sign that another has, each at the same
/// move. Both are from `tidy_pgn`. Their main lines and results are not compared.
bool says_all_of(std::string_view kept, std::string_view other);

}  // namespace dejaboard::engine
