#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "chess/game.hpp"
#include "query/openings/resolve.hpp"

namespace dejaboard::engine {

/// The opening of the book that a game's name belongs to. The name is a tag, or is from this or an earlier
/// book.
Opening opening_named(std::string_view name);

/// A typed opening, made ready for many games. Immutable.
class OpeningMatcher {
 public:
  explicit OpeningMatcher(std::string_view text, bool whole_words = false);

  const ResolvedOpening& resolved() const { return resolved_; }

  /// Whether the opening is one of those that the text means, or is part of one.
  bool covers(Opening opening) const;
  /// Whether the name that the game's moves have, or its tag, is one that the text means.
  bool fits(const OpeningNames& names) const {
    return fits_name(names.by_moves()) || fits_name(names.tagged());
  }
  bool fits_name(std::string_view name) const;

 private:
  bool fits_reading(const OpeningLexicon::Placement& placed, const ResolvedOpening::Reading& reading) const;

  ResolvedOpening resolved_;
  /// By `Opening`, whether it is one of `resolved_`.
  std::vector<bool> is_meant_;
  OpeningWords typed_;
  /// The text, if it has a `*`.
  std::string starred_;
  bool by_beginnings_;
};

}  // namespace dejaboard::engine
