#pragma once

#include "search/reference.hpp"
#include "search/search.hpp"
#include "support/support.hpp"

namespace dejaboard {

/// Random games of every variant in two overlapping collections, whose last blocks are part-filled.
class RandomGames {
 public:
  static RandomGames& shared() {
    static RandomGames games;
    return games;
  }

  /// A position that some game has, so that patterns drawn from it match.
  const Position& pick_position(Random& random) const {
    const auto& game = positions[static_cast<std::size_t>(random.below(static_cast<int>(positions.size())))];
    return random.one_in(5) ? game.back()
                            : game[static_cast<std::size_t>(random.below(static_cast<int>(game.size())))];
  }

  TemporaryLibrary temporary;
  Snapshot snapshot;
  /// Newest first.
  std::vector<Game> games;
  std::vector<std::vector<Position>> positions;

 private:
  RandomGames() {
    Random random(6);
    const std::string both = random_pgns(random, 20);
    temporary.add("lichess/anna", random_pgns(random, 140) + both);
    temporary.add("other", both + random_pgns(random, 50));
    snapshot = temporary.library.snapshot();
    games = temporary.games();
    std::sort(games.begin(), games.end(), [](const Game& a, const Game& b) {
      return a.header.time != b.header.time ? a.header.time > b.header.time : a.id < b.id;
    });
    for (const Game& game : games) positions.push_back(reference::positions_of(game));
  }
};

/// Constrains `squares` squares, each to a choice that allows what the board has there.
inline Pattern pattern_from(const Board& board, int squares, Random& random) {
  Pattern pattern;
  while (pattern.constrained().count() < squares) {
    const Square square(random.below(64));
    if (board[square] == Piece::none && squares < 20 && !random.one_in(4)) continue;
    const PieceSet others =
        random.one_in(4) ? PieceSet::from_bits(static_cast<unsigned>(random.below(8192))) : PieceSet();
    pattern[square] = PieceSet(board[square]) | others;
  }
  return pattern;
}

}  // namespace dejaboard
