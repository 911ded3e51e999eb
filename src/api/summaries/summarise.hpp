#pragma once

#include <cstddef>
#include <vector>

#include "dejaboard/summary.hpp"
#include "query/query.hpp"
#include "search/collectors/tallies.hpp"

namespace dejaboard::engine {

Summary summarise(const Query& query, std::size_t total, const Tallies& tallies);
std::vector<Question> best_questions(const Query& query, std::size_t total, const Tallies& tallies);

/// The `count` with the most games, and of equals the first in the alphabet.
std::vector<Counted> most_frequent(const NameCounts& names, std::size_t count);

}  // namespace dejaboard::engine
