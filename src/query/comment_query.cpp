#include "query/comment_query.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"

namespace dejaboard::engine {
namespace {

bool is_vowel(char letter) { return contains("aeiou", letter); }

/// Whether a word such as `pin` or `plan` must double its last letter before `ed` and `ing`.
bool doubles_last_letter(std::string_view phrase) {
  const std::string_view word = phrase.substr(phrase.rfind(' ') + 1);
  return word.size() > 2 && std::count_if(word.begin(), word.end(), is_vowel) == 1 &&
         is_vowel(word[word.size() - 2]) && !contains("wxy", word.back());
}

/// Whether `phrase` is only inflected if `ending` takes the place of its last letter.
bool is_inflection(std::string_view phrase, std::string_view ending) {
  const char last = phrase.back();
  if (last == 'e' && ending == "ing") return true;
  if (last == 'y' && (ending == "ies" || ending == "ied")) return true;
  if (!consume(ending, {&last, 1})) return false;
  if (ending.empty() || ending == "s" || (ending == "d" && last == 'e')) return true;
  if (ending == "es") return contains("hosxz", last);
  const bool is_doubled = ending.size() > 2 && consume(ending, {&last, 1});
  return (ending == "ed" || ending == "ing") && (is_doubled || !doubles_last_letter(phrase));
}

/// Only ASCII letters make a longer word, since other scripts inflect in other ways or have no spaces.
bool has_phrase(std::string_view comment, std::string_view phrase) {
  const bool has_open_start = consume(phrase, "*");
  const bool has_open_end = phrase.ends_with('*');
  if (has_open_end) phrase.remove_suffix(1);
  if (phrase.empty()) return true;
  // The last letter may change with the ending, as in `mating`.
  const bool may_inflect = !has_open_end && phrase.size() > 2 && is_letter(phrase.back());
  const std::string_view stem = phrase.substr(0, phrase.size() - (may_inflect ? 1 : 0));
  for (std::size_t at = comment.find(stem); at != std::string_view::npos; at = comment.find(stem, at + 1)) {
    if (!has_open_start && at > 0 && is_alphanumeric(comment[at - 1]) && is_alphanumeric(phrase.front()))
      continue;
    constexpr std::size_t longest_ending = 5;
    const std::string_view rest = comment.substr(at + stem.size(), longest_ending + 1);
    const std::string_view ending(rest.begin(), std::find_if_not(rest.begin(), rest.end(), is_alphanumeric));
    if (may_inflect ? is_inflection(phrase, ending)
                    : has_open_end || !is_alphanumeric(phrase.back()) || ending.empty() || ending == "s")
      return true;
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
