// Turns what the language says into the nodes that answer it most quickly.
#pragma once

#include <cstddef>
#include <span>

#include "notation/move_text.hpp"
#include "query/condition.hpp"

namespace dejaboard::engine {

/// That a set is not empty, or that a comparison holds.
Condition truth_of(Term term);
Condition negation_of(Condition condition);
/// These two join a chain of `and` or `or` into one node.
Condition conjunction_of(Condition left, Condition right);
Condition disjunction_of(Condition left, Condition right);

Condition within(Within::Direction direction, Condition condition, std::size_t plies = Within::unlimited);

/// The first of the moves has just been played, and the others follow. There must be one at least.
Condition sequence_of(std::span<const RecalledMove> moves);
/// The move just played took a piece that stood on a square of `victims`.
Condition capture_of(Term victims);

}  // namespace dejaboard::engine
