// What a record has besides its tags and its main line.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// The most variations of one record that are read, and the most half-moves in them. Each counts from the
/// game's start, since it is searched as a line of that length.
inline constexpr std::size_t most_variations = 60'000;
inline constexpr std::size_t most_plies_in_lines = 4'000'000;
inline constexpr std::size_t deepest_variation = 1000;

/// A record's lines are numbered in the order of its text. The main line is 0.
using LineNumber = std::uint16_t;

/// Moves that were not played, as far as they are legal. It has at least one.
struct Variation {
  /// The line that has the move before its first, or the main line. It has a lower number.
  LineNumber parent = 0;
  /// How many half-moves of the game come before its first.
  std::uint16_t first_ply = 0;
  std::vector<Step> steps{};
  /// Mate, stalemate or unknown.
  Ending ending = Ending::unknown;
  /// From `encode_notes`.
  std::string notes{};

  bool operator==(const Variation&) const = default;
};

struct Annotations {
  /// The main line's, from `encode_notes`.
  std::string notes{};
  /// Line n is element n - 1.
  std::vector<Variation> variations{};

  bool operator==(const Annotations&) const = default;
};

/// Returns the steps of a line from the game's start.
std::vector<Step> steps_of_line(const Game& game, std::span<const Variation> variations, LineNumber line);

}  // namespace dejaboard::engine
