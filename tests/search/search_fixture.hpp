#pragma once

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "notation/rounds.hpp"
#include "reference/reference.hpp"
#include "search/search.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {

/// Random games of every variant in two overlapping collections, whose last blocks are part-filled.
class RandomGames {
 public:
  static RandomGames& shared() {
    static RandomGames games;
    return games;
  }

  /// A position that some game has, so that patterns drawn from it match.
  const Position& pick_position(Random& random) const {
    const auto& game =
        replayed[static_cast<std::size_t>(random.below(static_cast<int>(replayed.size())))].positions;
    return random.one_in(5) ? game.back()
                            : game[static_cast<std::size_t>(random.below(static_cast<int>(game.size())))];
  }

  TemporaryLibrary temporary;
  Snapshot snapshot;
  /// Newest first.
  std::vector<Game> games;
  std::vector<reference::ReplayedGame> replayed;

 private:
  RandomGames() {
    Random random(6);
    const std::string both = random_pgns(random, 20);
    temporary.add("lichess/anna", random_pgns(random, 140) + both);
    temporary.add("other", both + random_pgns(random, 50));
    snapshot = temporary.library.snapshot();
    games = temporary.games();
    std::sort(games.begin(), games.end(), [](const Game& a, const Game& b) {
      return std::tuple(b.header.time, round_key(b.header), a.id) <
             std::tuple(a.header.time, round_key(a.header), b.id);
    });
    for (const Game& game : games) replayed.emplace_back(game);
  }
};

/// Enough short games, in one segment, that a search shares them among threads.
struct ManyGames {
  static constexpr std::size_t count = 20'000;
  static const ManyGames& shared();

  TemporaryLibrary temporary;
  std::vector<Part> parts;
};

/// Constrains `squares` squares, each to a choice that allows what the board has there.
Pattern pattern_from(const Board& board, int squares, Random& random);

/// A tree of every kind of node, of which each most often holds in some game of `RandomGames`.
AllOf random_condition(Random& random, int depth = 2);

/// With transforms, and sometimes a motif.
Query random_query(Random& random);

/// Has each option once in `odds` times.
GameFilter random_filter(Random& random, int odds);

}  // namespace dejaboard::engine
