#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "chess/pattern.hpp"

namespace dejaboard {

enum class TextStyle : std::uint8_t {
  /// Letters and ASCII marks, for files and pipes.
  plain,
  /// Chess symbols on coloured squares, for terminals.
  colour,
};

struct TextBoardOptions {
  TextStyle style = TextStyle::plain;
  Color bottom = Color::white;
  /// Drawn in brackets, and on green.
  Bitboard marked{};
  /// Drawn in parentheses, and on red.
  Bitboard differing{};
  std::string_view indent{};
};

/// Nine lines: the ranks with their numbers, then the letters of the files.
std::string draw_text(const Board& board, const TextBoardOptions& options = {});

}  // namespace dejaboard
