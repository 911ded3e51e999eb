// Hits as the columns of a table.
#pragma once

#include <span>
#include <vector>

#include "api/forms/arrow.hpp"
#include "library/snapshot.hpp"
#include "search/search.hpp"

namespace dejaboard::engine {

std::vector<TableField> hit_fields(bool near);

/// A row for each of `found`, worked out on all threads.
std::vector<Column> hit_columns(const Search& search, const Snapshot& snapshot, std::span<const Found> found,
                                bool near, const Stop& stop);

}  // namespace dejaboard::engine
