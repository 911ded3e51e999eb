#pragma once

#include <span>
#include <string>
#include <vector>

#include "chess/position.hpp"
#include "picture/drawing.hpp"

namespace dejaboard::engine {

struct Exercise {
  Position position;
  /// The move to find and a few that follow, as `12.Bxh7+ Kxh7 13.Ng5+`.
  std::string answer;
  /// Who played, where and when.
  std::string source;
};

/// A4 pages in points: six diagrams to a page, and then the answers. The margins are wide enough for Letter
/// paper too.
std::vector<Drawing> draw_worksheet(std::span<const Exercise> exercises);

}  // namespace dejaboard::engine
