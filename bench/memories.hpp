// Faulty memories of games, for measuring and fitting the ranking of near misses.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "query/query.hpp"
#include "search/collectors/best_games.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

struct Memory {
  /// The mistakes that were made, such as "slip+flip", or "a story".
  std::string errors;
  std::string pattern;
  /// The game that is meant.
  GameId game;
  std::string move{};

  bool is_story() const { return errors.starts_with("a story"); }
  /// The search for its 20 nearest games.
  Query query() const;
};

/// Returns 1,500 boards with one to three mistakes and 200 stories, the same ones each time.
/// Some of the games must be long enough to remember: over 40 plies, and won.
std::vector<Memory> simulate_memories(std::span<const Part> parts);

/// How often the game that was meant came first, and among the first ten.
struct Score {
  int memories = 0;
  int first = 0;
  int in_ten = 0;

  void add(const Memory& memory, std::span<const Found> hits);
  double percent(int count) const { return 100.0 * count / memories; }
};

}  // namespace dejaboard::engine
