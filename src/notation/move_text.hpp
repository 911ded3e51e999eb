// Moves as people remember them, with wildcards and without a position: `Nxf7+`, `47...Bh3`, `*=N`.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "chess/move_pattern.hpp"
#include "notation/move_notes.hpp"

namespace dejaboard::engine {

struct RecalledMove {
  MovePattern pattern{};
  std::optional<int> number{};
  bool checks = false;
  bool mates = false;
  /// Whether the text says more than a piece and a square. `Nxf7` does, while `Nf7` could also be a term of a
  /// piece list.
  bool is_surely_a_move = false;
  /// The mark that it must have, such as `!!`, or 0.
  Nag mark = 0;
};

inline constexpr std::size_t most_recalled_moves = 40;

/// Reads one or more consecutive plies. Throws `InputError`, naming the move at fault.
std::vector<RecalledMove> parse_recalled_moves(std::string_view text);

}  // namespace dejaboard::engine
