#include "query/comment_query.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"

namespace dejaboard::engine {
namespace {

/// Whether the letters after a word only inflect it. `last` is the word's last letter, which may be doubled.
bool is_inflection(std::string_view ending, char last) {
  if (ending.size() > 2 && ending.front() == last) ending.remove_prefix(1);
  return ending.empty() || ending == "s" || ending == "es" || ending == "ed" || ending == "ing" ||
         (ending == "d" && last == 'e');
}

/// Only ASCII letters make a longer word, since other scripts inflect in other ways or have no spaces.
bool has_phrase(std::string_view comment, std::string_view phrase) {
  const bool has_open_start = consume(phrase, "*");
  const bool has_open_end = phrase.ends_with('*');
  if (has_open_end) phrase.remove_suffix(1);
  if (phrase.empty()) return true;
  for (std::size_t at = comment.find(phrase); at != std::string_view::npos;
       at = comment.find(phrase, at + 1)) {
    if (!has_open_start && at > 0 && is_alphanumeric(comment[at - 1]) && is_alphanumeric(phrase.front()))
      continue;
    constexpr std::size_t longest_ending = 4;
    const std::string_view rest = comment.substr(at + phrase.size(), longest_ending + 1);
    const std::string_view ending(rest.begin(), std::find_if_not(rest.begin(), rest.end(), is_alphanumeric));
    if (has_open_end || !is_alphanumeric(phrase.back()) || is_inflection(ending, phrase.back())) return true;
  }
  return false;
}

}  // namespace

CommentQuery::CommentQuery(std::string_view text) {
  constexpr std::size_t longest = 400;
  if (text.size() > longest)
    throw InputError(fmt::format("give up to {} characters of the comment", longest));
  std::string folded = fold(text);
  replace_all(folded, "’", "'");
  for (const std::string_view curly : {"“", "”", "„"}) replace_all(folded, curly, "\"");
  bool is_quoted = true;
  for (const std::string_view part : split(folded, '"')) {
    is_quoted = !is_quoted;
    const std::vector<std::string_view> words = split_words(part);
    if (is_quoted && !words.empty()) phrases_.push_back(fmt::to_string(fmt::join(words, " ")));
    for (std::string_view word : is_quoted ? std::vector<std::string_view>() : words) {
      while (word.size() > 1 && contains(",.;:", word.back())) word.remove_suffix(1);
      phrases_.emplace_back(word);
    }
  }
  if (phrases_.empty()) throw InputError("give a word of the comment, or * for any");
}

bool CommentQuery::fits(std::string folded) const {
  replace_all(folded, "’", "'");
  std::replace(folded.begin(), folded.end(), '\n', ' ');
  return std::all_of(phrases_.begin(), phrases_.end(),
                     [&](const std::string& phrase) { return has_phrase(folded, phrase); });
}

}  // namespace dejaboard::engine
