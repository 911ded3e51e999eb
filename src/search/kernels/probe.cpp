#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>

#include "search/kernels/kernel.hpp"

namespace dejaboard::engine {

Probe Probe::of_content(Square square) {
  // With every bit on the one square, a step there sets the whole state to what `wrong_by_code` has.
  Probe probe;
  while (probe.size < capacity) probe.add(square, PieceSet::anything());
  for (std::size_t code = 0; code < probe.wrong_by_code.size(); ++code)
    probe.wrong_by_code[code] = static_cast<std::uint8_t>(Step::piece_of_code(code));
  probe.usual_start = static_cast<std::uint8_t>(standard_board[square]);
  return probe;
}

void Probe::add(Square square, PieceSet allowed) {
  assert(size < capacity);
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

void Probe::add_upper_half(const Probe& other) {
  assert(size <= half && other.size <= half);
  for (const auto table :
       {&Probe::by_low_bits, &Probe::by_origin_bits, &Probe::by_destination_bits, &Probe::wrong_by_code}) {
    // Shift eight bytes at once. Only the low half of each byte is in use, so no bit crosses into the next.
    auto own = std::bit_cast<std::array<std::uint64_t, 2>>(this->*table);
    const auto more = std::bit_cast<std::array<std::uint64_t, 2>>(other.*table);
    own = {own[0] | more[0] << half, own[1] | more[1] << half};
    this->*table = std::bit_cast<Table>(own);
  }
  usual_start |= other.usual_start << half;
  std::copy_n(other.squares.begin(), half, &squares[half]);
  size = capacity;
}

std::uint8_t Probe::state_of(const Board& board) const {
  unsigned state = 0;
  for (std::size_t i = 0; i < size; ++i) state |= wrong_by_code[index(board[squares[i]])] & (1U << i);
  return static_cast<std::uint8_t>(state);
}

StepTest::StepTest(Bitboard from, Bitboard to, unsigned codes, unsigned earlier_codes) {
  for (const Square square : from) origins[index(square) % 16] |= 1U << (index(square) / 16);
  for (const Square square : to) destinations[index(square) % 16] |= 16U << (index(square) / 16);
  for (std::size_t code = 0; code < wrong_code.size(); ++code) {
    wrong_code[code] = ~codes >> code & 1U;
    wrong_earlier_code[code] = ~earlier_codes >> code & 1U;
  }
}

void ProbeWeights::set(std::size_t bit, unsigned weight) {
  assert(bit < Probe::capacity && weight < 64);
  Probe::Table& table = bit < 4 ? low : high;
  for (std::size_t nibble = 0; nibble < table.size(); ++nibble) {
    if (((nibble >> (bit % 4)) & 1U) != 0) table[nibble] += weight;
  }
}

}  // namespace dejaboard::engine
