#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "chess/position.hpp"

namespace dejaboard::engine {

enum class MoveFault : std::uint8_t { none, malformed, illegal, ambiguous, promotion_missing };

struct ParsedMove {
  Move move;
  MoveFault fault = MoveFault::none;

  bool ok() const { return fault == MoveFault::none; }
};

/// Reads SAN as people write it: also `0-0`, `e8Q`, needless or long origins, UCI, figurines, `e.p.`,
/// drops and null moves. It never guesses: the text must fit exactly one legal move.
ParsedMove parse_san(const Position& position, std::string_view text);

/// Whether `text` has the shape of a move, in English or another language's letters.
bool looks_like_move(std::string_view text);

/// A move without figurines, and castling with the letter O. It is for when no position is known.
std::string plainly_spelled(std::string_view text);

/// Says why `parse_san` rejected `text`, and what to do about it.
std::string explain_fault(const Position& position, std::string_view text);

/// The standard spelling of a legal or null move.
std::string to_san(const Position& position, Move move);

/// "12." or "12...", for the move about to be played.
std::string move_number_label(const Position& position);

}  // namespace dejaboard::engine
