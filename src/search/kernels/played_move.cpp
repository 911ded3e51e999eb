#include "search/kernels/played_move.hpp"

#include <cstddef>

namespace dejaboard::engine {

Piece content_at(const Block& block, std::size_t lane, std::size_t moment, Square square) {
  while (moment > 0) {
    const Step step = block.rows()[--moment][lane];
    if (step.to() == square) return step.piece();
    if (step.from() == square) return Piece::none;
  }
  return block.segment().start(block.slot(lane)).board[square];
}

PlayedMove move_before(const Block& block, std::size_t lane, std::size_t moment) {
  if (moment == 0) return {};
  std::size_t start = moment - 1;
  while (start > 0 && !block.rows()[start - 1][lane].completes()) --start;
  const Step first = block.rows()[start][lane];
  const Step last = block.rows()[moment - 1][lane];
  const auto stood_on = [&](Square square) { return content_at(block, lane, start, square); };

  PlayedMove move{.mover = last.piece(), .from = last.from(), .to = last.to()};
  if (!first.completes() && first.piece() != Piece::none) {
    move.castles = true;
    if (stood_on(first.to()) == move.mover) move.from = first.to();
    return move;
  }
  if (move.from == move.to) return stood_on(move.to) == move.mover ? PlayedMove() : move;
  move.mover = stood_on(move.from);
  if (last.piece() != move.mover) move.promotion = last.piece();
  if (stood_on(move.to) != Piece::none) {
    move.taken = move.to;
  } else if (!first.completes()) {
    move.taken = first.to();
  }
  return move;
}

}  // namespace dejaboard::engine
