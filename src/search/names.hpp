// The names that the searched games have.
#pragma once

#include <cstdint>
#include <functional>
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
    /// It passes `PersonSearch::is_candidate`.
    may_be_person,
    /// It fits a `NamePartSearch` in any way.
    has_part,
    /// It passes a `WordTest` of the text.
    has_any_word,
  };

  NameQuery query;
  Test test = Test::fits;

  void serialize(auto& archive) { archive(query, test); }
};

/// Returns the names of the query's kind that pass the test, each with its number of games.
NameCounts count_names(const NameSearch& search, std::span<const Part> parts, const Stop& stop);

/// `count_names` for all the games that are searched, wherever they are.
using NameLookup = std::function<NameCounts(const NameSearch&)>;

}  // namespace dejaboard::engine
