#pragma once

#include <cstdint>
#include <string_view>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// One record of a game, apart from its text. All copies of a game have the same `game.id`.
struct Copy {
  Game game;
  /// The id that this record has by itself.
  GameId own_id;
  /// A hash of its text.
  std::uint64_t digest = 0;
  /// Counts the game's different records in the order that they came.
  std::uint16_t edition = 0;

  /// As `preference_of` gives it.
  std::uint64_t preference() const;
};

std::uint64_t digest_of(std::string_view text);

/// What speaks for showing a copy, besides its length. docs/library.md has the bits.
std::uint8_t quality_of(const Game& game);
constexpr Notes notes_of(std::uint8_t quality) { return static_cast<Notes>(quality >> 4U & 3U); }

/// Of the copies of a game, the one with the greatest is shown.
std::uint64_t preference_of(std::uint16_t plies, std::uint8_t quality, std::uint16_t edition);

}  // namespace dejaboard::engine
