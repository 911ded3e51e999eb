#include "chess/game.hpp"

#include <optional>
#include <span>

namespace dejaboard::engine {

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

std::vector<Position> Game::positions() const {
  std::vector<Position> all{start()};
  for (std::span<const Step> rest = steps; const std::optional<Move> move = take_move(all.back(), rest);)
    all.emplace_back(Position(all.back())).play(*move);
  return all;
}

}  // namespace dejaboard::engine
