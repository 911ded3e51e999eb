#include <algorithm>
#include <utility>

#include "reference/reference.hpp"

namespace dejaboard::engine::reference {
namespace {

using Positions = std::span<const Position>;

Closest price(const Reading& reading, Positions positions, std::size_t ply) {
  const Board& board = positions[ply].board();
  Bitboard spoken_for;
  for (const Clue& clue : reading.clues) {
    if (clue.neighbours.any() && clue.allowed.contains(board[clue.square]))
      spoken_for |= Bitboard(clue.square);
  }
  Closest priced{reading.price, ply, reading.transform, {}};
  for (const Clue& clue : reading.clues) {
    if (clue.allowed.contains(board[clue.square])) continue;
    std::optional<Square> neighbour;
    for (const Square square : clue.neighbours & ~spoken_for) {
      if (clue.allowed.contains(board[square])) neighbour = square;
    }
    std::size_t age = Clue::memory + 1;
    for (std::size_t ago = std::min(ply, Clue::memory); ago > 0; --ago) {
      if (clue.allowed.contains(positions[ply - ago].board()[clue.square])) age = ago;
    }
    const Mistake mistake = cheapest_mistake(clue, board[clue.square], neighbour.has_value(), age);
    priced.cost += mistake.cost;
    priced.mistakes[clue.square] = mistake.kind == Mistake::Kind::slipped ? neighbour : std::nullopt;
  }
  if (priced.cost > 0)
    priced.cost += crowding_cost(static_cast<std::size_t>(positions[ply].occupied().count()));
  return priced;
}

}  // namespace

std::optional<Closest> closest(const ReplayedGame& game, const std::vector<Reading>& readings) {
  const Positions positions = game.positions;
  std::vector<PlyTest> conditions;
  conditions.reserve(readings.size());
  for (const Reading& reading : readings) conditions.push_back(check_of(reading.conditions));
  std::optional<Closest> best;
  for (std::size_t ply = 0; ply < positions.size(); ++ply) {
    for (std::size_t i = 0; i < readings.size(); ++i) {
      if (!conditions[i](game, ply)) continue;
      Closest priced = price(readings[i], positions, ply);
      if (!best || priced.cost < best->cost) best = std::move(priced);
    }
  }
  return best;
}

}  // namespace dejaboard::engine::reference
