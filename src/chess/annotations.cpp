#include "chess/annotations.hpp"

namespace dejaboard::engine {

std::vector<Step> steps_of_line(const Game& game, std::span<const Variation> variations, LineNumber line) {
  std::vector<const Variation*> path;
  for (; line != 0; line = path.back()->parent) path.push_back(&variations[line - 1]);
  std::vector<Step> steps;
  std::span<const Step> own = game.steps;
  for (std::size_t plies = 0; !path.empty(); path.pop_back()) {
    const std::span<const Step> shared = first_plies(own, path.back()->first_ply - plies);
    steps.insert(steps.end(), shared.begin(), shared.end());
    plies = path.back()->first_ply;
    own = path.back()->steps;
  }
  steps.insert(steps.end(), own.begin(), own.end());
  return steps;
}

}  // namespace dejaboard::engine
