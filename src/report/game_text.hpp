#pragma once

#include <string>

#include "picture/text_board.hpp"
#include "search/hit.hpp"

// Games and hits for people to read.
namespace dejaboard {

/// A few lines about a hit, under the number `rank`.
std::string hit_text(const Hit& hit, std::size_t rank, bool with_board, TextStyle style);

/// A whole game: who played, the board at the hit's ply, and the record.
std::string game_text(const Hit& hit, Color bottom, TextStyle style);

}  // namespace dejaboard
