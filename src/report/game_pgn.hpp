#pragma once

#include <string>

#include "search/hit.hpp"

namespace dejaboard {

std::string game_pgn(GamePlace place, RecordReader& records);
/// With a comment after the move that matches.
std::string hit_pgn(const Hit& hit, RecordReader& records);

}  // namespace dejaboard
