#include "chess/material.hpp"

#include <algorithm>

namespace dejaboard::engine {
Material Material::with_other_colors() const {
  Material swapped;
  for (const Piece piece : all_pieces) {
    swapped.least[index(with_other_color(piece))] = least[index(piece)];
    swapped.most[index(with_other_color(piece))] = most[index(piece)];
  }
  return swapped;
}

bool Material::matches(const Board& board) const {
  std::array<std::uint8_t, content_count> counts{};
  for (const Square square : all_squares) ++counts[index(board[square])];
  return std::all_of(all_pieces.begin(), all_pieces.end(), [&](Piece piece) {
    return counts[index(piece)] >= least[index(piece)] && counts[index(piece)] <= most[index(piece)];
  });
}

}  // namespace dejaboard::engine
