#include "query/openings/matcher.hpp"

#include <algorithm>
#include <cstddef>

#include "base/text.hpp"

namespace dejaboard::engine {

Opening opening_named(std::string_view name) {
  const Opening known = OpeningBook::built_in().find(name);
  return known != Opening::none || name.empty() ? known : OpeningLexicon::built_in().place(name).opening;
}

OpeningMatcher::OpeningMatcher(std::string_view text, bool whole_words)
    : resolved_(resolve_opening(text, whole_words)),
      is_meant_(OpeningBook::built_in().size()),
      starred_(contains(text, '*') ? text : ""),
      by_beginnings_(!whole_words && resolved_.by <= ResolvedOpening::By::beginnings) {
  for (const Opening opening : resolved_.openings) is_meant_[index(opening)] = true;
  if (resolved_.by != ResolvedOpening::By::name) typed_ = OpeningLexicon::built_in().words_of(text);
}

bool OpeningMatcher::covers(Opening opening) const {
  const OpeningBook& book = OpeningBook::built_in();
  while (opening != Opening::none && !is_meant_[index(opening)]) opening = book.parent(opening);
  return opening != Opening::none;
}

bool OpeningMatcher::fits_name(std::string_view name) const {
  if (name.empty()) return false;
  if (const Opening known = OpeningBook::built_in().find(name); known != Opening::none) return covers(known);
  const OpeningLexicon& lexicon = OpeningLexicon::built_in();
  const OpeningLexicon::Placement placed = lexicon.place(name);
  return covers(placed.opening) ||
         std::any_of(
             resolved_.readings.begin(), resolved_.readings.end(),
             [&](const ResolvedOpening::Reading& reading) { return fits_reading(placed, reading); }) ||
         (!starred_.empty() && fits_starred_opening(starred_, name)) ||
         (!typed_.empty() && lexicon.words_of(name) == typed_);
}

/// One of the words must be unknown to the book. Otherwise the book has decided: a tag's Accelerated Dragon
/// is no more a Dragon than the book's is.
bool OpeningMatcher::fits_reading(const OpeningLexicon::Placement& placed,
                                  const ResolvedOpening::Reading& reading) const {
  if (!OpeningBook::built_in().is_within(placed.opening, reading.within)) return false;
  bool has_unknown_word = false;
  for (const std::string& typed : reading.words) {
    const auto last = std::find_if(
        placed.variation.rbegin(), placed.variation.rend(),
        [&](const std::string& word) { return by_beginnings_ ? word.starts_with(typed) : word == typed; });
    if (last == placed.variation.rend()) return false;
    has_unknown_word |= static_cast<std::size_t>(last - placed.variation.rbegin()) < placed.unknown;
  }
  return has_unknown_word;
}

}  // namespace dejaboard::engine
