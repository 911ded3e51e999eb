#pragma once

#include <vector>

#include "words/facts.hpp"
#include "words/term.hpp"

namespace dejaboard::engine {

/// Makes each fact of the kind `clock` a part of the moment that it goes with, as the mate in `I mated him
/// with two seconds left`. Beside a result it is about the end of the game, and otherwise about any time.
void place_clocks(const WordTerms& terms, std::vector<StatedFact>& facts);

}  // namespace dejaboard::engine
