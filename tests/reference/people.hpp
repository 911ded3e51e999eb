#pragma once

#include <string_view>

#include "query/name_query.hpp"

namespace dejaboard::engine::reference {

/// Whether the query means that player of the random games. Their names need only the simplest rules.
bool is_named(const NameQuery& query, std::string_view name);

}  // namespace dejaboard::engine::reference
