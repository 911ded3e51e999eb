#include "notation/pgn/lines.hpp"

#include <string>
#include <utility>

#include "chess/annotations.hpp"
#include "notation/san.hpp"

namespace dejaboard::engine {

void LineFollower::open_variation() {
  // Each level keeps two positions, and a text can open millions.
  if (outer_lines_.size() == deepest_variation) {
    ++too_deep_;
    return;
  }
  outer_lines_.push_back(line_);
  // A variation replaces the move before it. One that comes before any move begins where its line does.
  if (line_.before) line_.now = line_.before;
  line_.before.reset();
  line_.has_number = false;
}

void LineFollower::close_variation() {
  if (too_deep_ > 0) {
    --too_deep_;
  } else if (!outer_lines_.empty()) {
    line_ = outer_lines_.back();
    outer_lines_.pop_back();
  }
}

std::optional<Move> LineFollower::play(std::string_view word, const Language& language) {
  if (too_deep_ > 0) return std::nullopt;
  line_.before = line_.now;
  if (!line_.now) return std::nullopt;
  std::optional<Move> move;
  if (outer_lines_.empty()) {
    move = take_move(line_.now->position, steps_);
  } else if (const ParsedMove parsed =
                 parse_san(line_.now->position, in_english(word, language).value_or(""));
             parsed.ok()) {
    move = parsed.move;
  }
  if (move) {
    line_.now->position.play(*move);
    ++line_.now->place.ply;
    if (!std::exchange(line_.has_number, true)) line_.now->place.line = ++variations_;
  } else {
    line_.now.reset();
  }
  return move;
}

}  // namespace dejaboard::engine
