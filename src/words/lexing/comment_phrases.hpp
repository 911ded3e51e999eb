#pragma once

#include <string_view>

#include "words/term.hpp"

namespace dejaboard::engine {

/// Joins the tokens of a phrase such as `a comment about the bishop pair` into one with the tag `comment`, so
/// that its words are not read as clues. Its value is as for the option of that name.
void join_comment_phrases(std::string_view sentence, WordTerms& tokens);

}  // namespace dejaboard::engine
