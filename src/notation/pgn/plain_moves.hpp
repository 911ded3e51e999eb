#pragma once

#include <string_view>

#include "notation/pgn/folding.hpp"

namespace dejaboard::engine {

struct PlainRun {
  /// How many bytes were read, and how many of those, from the start, the spellings describe.
  std::size_t length;
  std::size_t spelt_length;
};

/// Whether a game from this position can be read on the tuned path.
bool takes_plain_moves(const Position& position);

/// The importer's tuned path: plays the move numbers and legal moves in usual SAN that `text` begins with,
/// and adds them to `game`. It stops before anything else, which the lexer and `parse_san` then read.
/// `spellings`, if given, gets a byte for each move up to the first with unusual spacing or numbering.
PlainRun read_plain_moves(std::string_view text, Position& position, Game& game, std::string* spellings);

}  // namespace dejaboard::engine
