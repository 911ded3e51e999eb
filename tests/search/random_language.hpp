// Random texts in the language of moves and conditions.
#pragma once

#include <string>

#include "support/random.hpp"

namespace dejaboard::engine {

std::string random_move_text(Random& random);
std::string random_truth_text(Random& random, int depth);

}  // namespace dejaboard::engine
