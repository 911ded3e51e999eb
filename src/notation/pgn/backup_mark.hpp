// The tag with which `export --all-copies` records how a library had grouped and ranked its records.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// `tidy_pgn` leaves this tag out, since it says nothing about the game.
inline constexpr std::string_view backup_tag = "DejaboardCopy";

struct BackupMark {
  GameId game;
  /// See `Copy::edition`.
  std::uint16_t edition = 0;
  /// The same for all the records of one export.
  std::uint32_t backup = 0;
};

/// Adds the tag to the result of `tidy_pgn`.
std::string with_backup_mark(std::string pgn, BackupMark mark);

/// Finds the tag in a record's text. Folded and lean records need not be unpacked for this.
std::optional<BackupMark> backup_mark_in(std::string_view record);

}  // namespace dejaboard::engine
