#include "search/kernel.hpp"

namespace dejaboard {

void Probe::add(Square square, PieceSet allowed) {
  const auto bit = static_cast<std::uint8_t>(1U << size);
  squares[size++] = square;
  by_low_bits[index(square) & 15U] |= bit;
  for (std::size_t nibble = 0; nibble < 16; ++nibble) {
    if ((nibble & 3U) == index(square) >> 4U) by_origin_bits[nibble] |= bit;
    if (nibble >> 2U == index(square) >> 4U) by_destination_bits[nibble] |= bit;
    if (!allowed.contains(Step::piece_of_code(nibble))) wrong_by_code[nibble] |= bit;
  }
  if (!allowed.contains(standard_board[square])) usual_start |= bit;
  if (needs_home_pawn(square, allowed)) lasting |= bit;
}

std::uint8_t Probe::state_of(const Board& board) const {
  unsigned state = 0;
  for (std::size_t i = 0; i < size; ++i) state |= wrong_by_code[index(board[squares[i]])] & (1U << i);
  return static_cast<std::uint8_t>(state);
}

void ProbeWeights::set(std::size_t bit, std::uint8_t weight) {
  Probe::Table& table = bit < 4 ? low : high;
  for (std::size_t nibble = 0; nibble < table.size(); ++nibble) {
    if (((nibble >> (bit % 4)) & 1U) != 0) table[nibble] += weight;
  }
}

}  // namespace dejaboard
