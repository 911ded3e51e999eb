// The names that the searched games have.
#pragma once

#include <span>
#include <string>

#include "query/name_query.hpp"
#include "search/collectors/name_counts.hpp"

namespace dejaboard::engine {

/// The players or the openings, by the query's kind, that fit it, with their games.
NameCounts names_fitting(const NameQuery& query, std::span<const Part> parts);
/// The commonest openings that fit the query, each with all the games that it would find as a query itself.
NameCounts openings_completing(const NameQuery& query, std::size_t count, std::span<const Part> parts);
/// The players whose names sound like the text, or are a letter or two off.
NameCounts players_alike(const std::string& text, std::span<const Part> parts);
/// The players that the query does not fit, though their surname sounds the same.
NameCounts other_spellings(const NameQuery& query, std::span<const Part> parts);
/// The players of which a word begins as each word of the text does, for completing as someone types.
NameCounts players_completing(const std::string& text, std::span<const Part> parts);

/// Whether any game has a variation. Format 1 does not say.
bool have_sidelines(std::span<const Part> parts);

}  // namespace dejaboard::engine
