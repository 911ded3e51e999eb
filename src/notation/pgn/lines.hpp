#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "chess/game.hpp"
#include "notation/piece_letters.hpp"

namespace dejaboard::engine {

/// A position of a record: the line that has the move before it, and the half-moves from the game's start.
/// Variations are numbered from 1 as their first legal moves come.
struct LinePlace {
  std::size_t line = 0;
  std::size_t ply = 0;

  bool operator==(const LinePlace&) const = default;
};

/// Keeps the position while a game's text is walked through, into its variations and out again. The main
/// line's moves come from the game that was read, and a variation's from its words.
class LineFollower {
 public:
  struct Node {
    Position position;
    LinePlace place;
  };

  /// `game` must outlive it.
  explicit LineFollower(const Game& game) : steps_(game.steps), line_{Node{game.start(), {}}} {}

  std::size_t depth() const { return outer_lines_.size() + too_deep_; }
  bool has_main_line_moves() const { return !steps_.empty(); }

  void open_variation();
  void close_variation();

  /// Plays the move that `word` stands for, and returns it. After a word that is no legal move, it returns
  /// nothing for the rest of that line. `language` matters only in a variation.
  std::optional<Move> play(std::string_view word, const Language& language);
  /// Null if the line has been lost, as after an illegal move.
  const Node* now() const { return too_deep_ == 0 && line_.now ? &*line_.now : nullptr; }
  /// Whether the text is in a variation that has no move yet.
  bool is_before_variation() const { return depth() > 0 && !line_.has_number; }
  /// Where the last word was played from. `now` must not have been null then.
  const Node& before() const { return line_.before.value(); }
  /// Where the move that `play` has just returned leads.
  const Node& after() const { return line_.now.value(); }

 private:
  struct Line {
    std::optional<Node> now;
    std::optional<Node> before{};
    bool has_number = true;
  };

  std::span<const Step> steps_;
  Line line_;
  std::vector<Line> outer_lines_;
  /// The levels that are nested too deeply to be followed.
  std::size_t too_deep_ = 0;
  std::size_t variations_ = 0;
};

}  // namespace dejaboard::engine
