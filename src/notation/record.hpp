#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "notation/pgn/reader.hpp"

namespace dejaboard::engine {

/// One game's place in a text.
struct RecordSpan {
  std::size_t begin = 0;
  std::size_t end = 0;
  /// False when the text ran out before anything marked the game's end.
  bool terminated = true;
};

/// Finds the next game at or after `cursor` and moves `cursor` past it. When it finds none, `cursor` is left
/// at the first byte still needed, to be tried again once more text follows; `at_end` says that none will.
/// The games found do not depend on how the text is divided into chunks.
using RecordSplitter = std::optional<RecordSpan> (*)(std::string_view text, std::size_t& cursor, bool at_end);

/// For PGN with LF line ends. Prose between games is passed over.
std::optional<RecordSpan> next_pgn_record(std::string_view text, std::size_t& cursor, bool at_end);

/// For objects one to a line, in an array, or in the `games` array of an object.
std::optional<RecordSpan> next_json_record(std::string_view text, std::size_t& cursor, bool at_end);

/// The values are stored in libraries and must never change.
enum class RecordKind : std::uint8_t { pgn, json, folded_pgn, clocked_pgn, lean };

/// One game as its source gave it, in UTF-8 with LF line ends; or the result of `fold_pgn` or `make_lean`.
struct Record {
  RecordKind kind = RecordKind::pgn;
  std::string_view text;

  /// Whether it can be read only together with its stored game.
  bool rests_on_game() const { return kind != RecordKind::pgn && kind != RecordKind::json; }
};

/// Tells JSON from PGN by the first characters of a file.
RecordKind kind_of_text(std::string_view text);
RecordSplitter splitter_for(RecordKind kind);

enum class RecordPart : std::uint8_t { whole, without_annotations };

/// Parses a PGN or JSON record. `rests_on_game` must be false.
ReadGame read_record(Record record, RecordPart part = RecordPart::whole);

/// The record of `game` as PGN text, for `tidy_pgn`. Throws `InputError` if it is no game.
std::string pgn_of(Record record, const Game& game);

}  // namespace dejaboard::engine
