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
    /// The name sounds like the text, or is a letter or two off.
    is_alike,
    has_alike_surname,
    /// The name does not fit the query, but is another spelling of it: `Kortschnoj` for `Korchnoi`.
    is_spelt_otherwise,
    /// Each word of the text begins a word of the name, for completing as someone types.
    completes,
  };

  NameQuery query;
  Test test = Test::fits;

  void serialize(auto& archive) { archive(query, test); }
};

/// Returns the names of the query's kind that pass the test, each with its number of games.
NameCounts count_names(const NameSearch& search, std::span<const Part> parts, const Stop& stop);

/// Whether any game has a variation.
bool have_sidelines(std::span<const Part> parts);

}  // namespace dejaboard::engine
