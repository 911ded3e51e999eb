// A request in plain English.
#pragma once

#include <string>
#include <string_view>

#include "query/spec/search_spec.hpp"

namespace dejaboard::engine {

/// A few words, such as `white knight on f7`, `Greek gift` or `Player: Tal`. They may quote the user's text.
std::string describe(const SearchClue& each);

/// All the clues and how they are matched, between semicolons.
std::string describe(const SearchSpec& spec);

/// `Greek gift` for `greek-gift`.
std::string motif_label(std::string_view name);

}  // namespace dejaboard::engine
