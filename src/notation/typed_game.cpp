#include "notation/typed_game.hpp"

#include <utility>

#include "base/text.hpp"
#include "dejaboard/error.hpp"
#include "notation/pgn/reader.hpp"

namespace dejaboard::engine {

std::optional<Game> typed_game(std::string_view typed) {
  typed = trim(typed);
  if (!typed.starts_with("1.") && !leading_tag(typed)) return std::nullopt;
  ReadGame read = read_pgn_game(typed, ReadingPath::plain);
  if (read.problem || !read.game) throw InputError(read.problem.value_or(RecordProblem()).message);
  return std::move(*read.game);
}

}  // namespace dejaboard::engine
