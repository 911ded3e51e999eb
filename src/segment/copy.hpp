#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "chess/annotations.hpp"

namespace dejaboard::engine {

/// One record of a game, apart from its text. All copies of a game have the same `game.id`.
struct Copy {
  Game game;
  /// The id that follows from this record alone. It differs from `game.id` if the record was found to be a
  /// copy of a game with another id. It is then called an alias.
  GameId own_id;
  /// A hash of its text.
  std::uint64_t digest = 0;
  /// Counts the game's different records in the order that they came.
  std::uint16_t edition = 0;
  /// More aliases: the ids that its game had before it was merged with another.
  std::vector<GameId> former_ids{};
  Annotations annotations{};

  /// Gives the copy another game's id, and keeps the present one as an alias.
  void move_to(GameId id);

  /// See `preference_of`.
  std::uint64_t preference() const;
};

std::uint64_t digest_of(std::string_view text);

/// Returns how complete a copy is, apart from its length: its result, notes and header. docs/library.md has
/// the bits.
std::uint8_t quality_of(const Game& game);
constexpr Notes notes_of(std::uint8_t quality) { return static_cast<Notes>(quality >> 4U & 3U); }

/// Returns a number that orders a game's copies. The copy with the greatest is shown.
std::uint64_t preference_of(std::uint16_t plies, std::uint8_t quality, std::uint16_t edition);

}  // namespace dejaboard::engine
