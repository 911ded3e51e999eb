// The names that the searched games have.
#pragma once

#include <span>
#include <string>

#include "dejaboard/stop.hpp"
#include "query/name_query.hpp"
#include "search/collectors/name_counts.hpp"

namespace dejaboard::engine {

/// Which names to count.
struct NameSearch {
  enum class Test : std::uint8_t {
    fits,
    /// It sounds like the text, or is a letter or two off.
    is_alike,
    has_alike_surname,
    /// The query does not fit it, though its surname sounds the same.
    is_spelt_otherwise,
    /// A word of it begins as each word of the text does, for completing as someone types.
    completes,
  };

  NameQuery query;
  Test test = Test::fits;

  void serialize(auto& archive) { archive(query, test); }
};

/// The names of the query's kind that pass, with their games.
NameCounts count_names(const NameSearch& search, std::span<const Part> parts, const Stop& stop);

/// Whether any game has a variation. Format 1 does not say.
bool have_sidelines(std::span<const Part> parts);

}  // namespace dejaboard::engine
