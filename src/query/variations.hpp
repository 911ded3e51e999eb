// Queries a little different from a given one, for advice.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "query/motifs.hpp"
#include "query/query.hpp"

namespace dejaboard::engine {

/// A query with one clue or filter left out.
struct Loosening {
  /// The option that gave the clue.
  std::string field;
  /// The clue as a piece list's term, such as `Nf7`, if it is one square or zone.
  std::string term;
  Query query;
};

std::vector<Loosening> loosenings_of(const Query& query, const Motifs& motifs);

/// For each filter that passes over the games that do not say, the query for just those games.
std::vector<std::pair<Lacks::What, Query>> unknowns_of(const Query& query);

/// The query for the `count` nearest misses, if it has clues to be near to.
std::optional<Query> nearest_instead(const Query& query, std::size_t count);

}  // namespace dejaboard::engine
