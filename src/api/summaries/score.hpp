// Whose score a summary gives: the subject's if the search has one, and otherwise the doer's.
#pragma once

#include <string>

#include "dejaboard/summary.hpp"
#include "query/spec/search_spec.hpp"
#include "search/collectors/tallies.hpp"

namespace dejaboard::engine {

class Scorer {
 public:
  /// `query` is `spec`, compiled, and `tallies` are its hits'.
  Scorer(const SearchSpec& spec, const Query& query, const Tallies& tallies);

  bool is_subject() const { return is_subject_; }
  const std::string& name() const { return name_; }
  SideScore score_of(const Outcomes& outcomes) const;

 private:
  bool is_subject_;
  std::string name_;
};

/// Whether the query reads how a game ended, in a filter, a condition or a motif's definition.
bool selects_by_result(const Query& query);

}  // namespace dejaboard::engine
