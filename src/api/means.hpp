#pragma once

#include "query/motifs.hpp"
#include "search/search.hpp"

namespace dejaboard::engine {

/// What the process has chosen for its searches.
SearchMeans chosen_means();
/// The built-in ones and those that the program has added. They live as long as the process.
const Motifs& chosen_motifs();

}  // namespace dejaboard::engine
