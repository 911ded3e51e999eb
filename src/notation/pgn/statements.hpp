#pragma once

#include <string_view>

namespace dejaboard::engine {

/// Whether `kept` has every tag, comment, variation and sign that `other` has, each at the same move. Both
/// are records of one game, as `tidy_pgn` writes them. Their results are not compared.
bool says_all_of(std::string_view kept, std::string_view other);

}  // namespace dejaboard::engine
