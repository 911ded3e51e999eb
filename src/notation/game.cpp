#include "notation/game.hpp"

#include "notation/fen.hpp"

namespace dejaboard {

Position Game::start() const {
  return Position(start_fen.empty() ? Setup::initial() : parse_fen(start_fen), header.variant);
}

Position Game::position_at(std::size_t ply) const {
  Position position = start();
  std::span<const Step> rest = steps;
  for (std::size_t played = 0; played < ply; ++played) {
    const std::optional<Move> move = take_move(position, rest);
    if (!move) break;
    position.play(*move);
  }
  return position;
}

}  // namespace dejaboard
