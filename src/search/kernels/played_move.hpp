// Reads squares and moves from one game's steps, without a board: a square's content is given by the last
// step that touched it.
#pragma once

#include <cstddef>

#include "chess/move_pattern.hpp"
#include "search/kernels/block.hpp"

namespace dejaboard::engine {

Piece content_at(const Block& block, std::size_t lane, std::size_t moment, Square square);

/// The move that led to a moment at which the game has completed a ply.
PlayedMove move_before(const Block& block, std::size_t lane, std::size_t moment);

}  // namespace dejaboard::engine
