// Whose score a summary gives: the subject's if the search has one, and otherwise the doer's.
#pragma once

#include <optional>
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
  /// The colour that the side has in every game, if the score is not the subject's and there is one.
  std::optional<Color> color() const { return color_; }
  SideScore score_of(const Outcomes& outcomes) const;

 private:
  bool is_subject_;
  /// The score is that of the doer's opponent.
  bool is_reversed_ = false;
  std::optional<Color> color_;
  std::string name_;
};

/// Whether the query reads how a game ended, in a filter, a condition or a motif's definition.
bool selects_by_result(const Query& query);

}  // namespace dejaboard::engine
