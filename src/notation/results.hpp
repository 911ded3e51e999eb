// Results as people write them.
#pragma once

#include <optional>
#include <string_view>

#include "chess/game.hpp"

namespace dejaboard::engine {

struct ResultWord {
  Result result = Result::unknown;
  std::size_t length = 0;
  /// The scores do not add up to one, as in `1/2-0` after a penalty. PGN has no such result.
  bool is_irregular = false;
};

/// The result that `text` begins with, also when typeset (`½–½`) or in decimals. `0-0` is left to the caller,
/// since it is castling too.
std::optional<ResultWord> leading_result(std::string_view text);

/// Whether the word is `0-0`, with any dash or a colon.
bool is_double_zero(std::string_view word);

/// Where a result begins that is glued to the end of a move, as in `Nf60-1`; else the word's length.
std::size_t glued_result_start(std::string_view word);

/// What a `Result` tag says. Of forfeits, `+/-` is a win for White and `-/+` for Black.
Result result_of_tag(std::string_view value);

}  // namespace dejaboard::engine
