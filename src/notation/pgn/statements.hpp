#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace dejaboard::engine {

/// Whether `kept` has every tag, comment, variation and sign that `other` has, each at the same move. Both
/// are records of one game, as `tidy_pgn` writes them. Their results are not compared.
bool says_all_of(std::string_view kept, std::string_view other);

/// Returns a hash of each thing that `says_all_of` compares.
std::vector<std::uint64_t> statement_hashes(std::string_view pgn);

}  // namespace dejaboard::engine
