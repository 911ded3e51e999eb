#pragma once

#include "search/search.hpp"

namespace dejaboard::engine {

/// What the process has chosen for its searches.
SearchMeans chosen_means();

}  // namespace dejaboard::engine
