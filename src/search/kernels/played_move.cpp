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
  return PlayedMove::of(block.rows()[start][lane], block.rows()[moment - 1][lane],
                        [&](Square square) { return content_at(block, lane, start, square); });
}

}  // namespace dejaboard::engine
