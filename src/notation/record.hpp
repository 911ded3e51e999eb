#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "notation/pgn/reader.hpp"
#include "notation/record_splitter.hpp"

namespace dejaboard::engine {

/// The values are stored in libraries and must never change.
enum class RecordKind : std::uint8_t { pgn, json, folded_pgn };

/// One game as its source gave it, in UTF-8 with LF line ends; or the result of `fold_pgn`.
struct Record {
  RecordKind kind = RecordKind::pgn;
  std::string_view text;
};

/// Tells JSON from PGN by the first characters of a file.
RecordKind kind_of_text(std::string_view text);
RecordSplitter splitter_for(RecordKind kind);

/// The record is not a folded one.
ReadGame read_record(Record record);

/// The record of `game` as PGN text, for `tidy_pgn`. Throws `InputError` if it is no game.
std::string pgn_of(Record record, const Game& game);

}  // namespace dejaboard::engine
