#pragma once

#include <cstddef>

#include "search/boards/program.hpp"
#include "search/kernels/block.hpp"

namespace dejaboard::engine {

/// Leaves in `trace` the positions at which the program's result is not zero.
void keep_where_true(const Program& program, Block& block, Trace& trace);

/// The program's result at one position.
Bitboard result_at(const Program& program, Block& block, std::size_t lane, std::size_t moment);

}  // namespace dejaboard::engine
