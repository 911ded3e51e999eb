#pragma once

#include <vector>

#include "query/spec/search_spec.hpp"
#include "words/facts.hpp"
#include "words/library_view.hpp"

namespace dejaboard::engine {

/// Takes out of a sentence's moments what would only hide the game that is meant: a clock if such games have
/// none, and a word such as "blundered" if the sentence goes on to say what the blunder was. `spec` has the
/// sentence's other clues.
std::vector<StatedFact> fit_to_records(const std::vector<StatedFact>& moments, const SearchSpec& spec,
                                       const LibraryView& library);

}  // namespace dejaboard::engine
