// Hits as the batches of an Arrow stream.
#pragma once

#include <span>
#include <vector>

#include "api/forms/arrow.hpp"
#include "api/forms/hit_positions.hpp"
#include "collection/corpus.hpp"
#include "search/search.hpp"

namespace dejaboard::engine {

std::vector<TableField> hit_fields(bool near);

/// A row for each of `places`, worked out on all threads.
std::vector<Column> hit_columns(const HitReader& hits, std::span<const GamePlace> places, bool near,
                                const Stop& stop);

}  // namespace dejaboard::engine
