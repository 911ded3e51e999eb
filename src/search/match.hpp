#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chess/pattern.hpp"
#include "chess/transform.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

/// One clue that a near miss does not meet. Squares and pieces are those of the game's board.
struct Difference {
  Square square;
  PieceSet expected;
  Piece found = Piece::none;
  /// Where the piece really stood, if it was one square off.
  std::optional<Square> found_on;
  std::string text;
};

/// A clue of a fuzzy search that a game does not fit. `field` is the option that gave it.
struct WrongClue {
  std::string field;
  std::string text;
};

/// The variation in which a match lies, or which it needs.
struct MatchedVariation {
  /// How many half-moves it shares with the main line.
  std::size_t first_ply = 0;
  /// In SAN, from there to the match. There are none if only its later moves make an earlier position match.
  std::vector<std::string> moves{};
  /// The same with their numbers, as `1...c5 2.Nf3`, but at least the first.
  std::string text{};
};

/// A game at the position that a search found in it. It stays valid after its segment is closed.
struct Match {
  Game game;
  std::size_t ply = 0;
  Position position;
  /// The move that led there, with its number, as `12...Nf6`. Empty at the start.
  std::string last_move;
  /// The same for the move after it. Empty at the end.
  std::string next_move{};
  Transform transform{};
  /// The squares to highlight.
  Bitboard marked{};
  /// Near misses only: 1 is exact, less is further.
  std::optional<double> score{};
  std::vector<Difference> differences{};
  std::string move_difference{};
  std::vector<WrongClue> wrong_clues{};
  /// False if the query names no square or colour, so that its transform is not worth mentioning.
  bool is_drawn = true;
  /// Absent in the main line.
  std::optional<MatchedVariation> variation{};
  /// The digest of the copy that matches, unless that is the one that is shown.
  std::optional<std::uint64_t> other_copy{};
  /// The line of that copy that has the last move.
  LineNumber line = 0;
  /// The last move's, if the search asked about comments.
  std::string comment{};

  /// Replays the game or the line in a slot to `ply`.
  static Match at(const Segment& segment, Slot slot, std::size_t ply);

  std::optional<std::string> link() const;
  /// The differences, in words.
  std::vector<std::string> mistakes() const;
  /// The transform and the differences, in words.
  std::vector<std::string> explanations() const;
};

}  // namespace dejaboard::engine
