#include "query/openings/lexicon.hpp"

#include <stdexcept>

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::string_view opening_names_text =
#include "opening_names.inc"
    ;

/// Drops a plural's or a possessive's `s`, and the `e` that stands for an umlaut. Both the book's words and
/// the typed ones go through this, so it does no harm that `Keres` loses its `s` too.
std::string opening_stem(std::string_view word) {
  if (word.size() > 3 && word.ends_with('s')) word.remove_suffix(1);
  return without_umlaut_e(word);
}

OpeningWords opening_stems(std::string_view text) {
  std::string plain(text);
  for (const std::string_view apostrophe : {"'", "’", "‘", "´", "`"}) replace_all(plain, apostrophe, "");
  for (const std::string_view dash : {"–", "—", "‑"}) replace_all(plain, dash, " ");
  plain = fold(plain);
  std::replace_if(
      plain.begin(), plain.end(), [](char c) { return is_ascii(c) && !is_alphanumeric(c); }, ' ');
  OpeningWords stems;
  for (const std::string_view word : split_words(plain, " ")) stems.push_back(opening_stem(word));
  return stems;
}

bool begins_with_words(std::span<const std::string> words, const OpeningWords& first) {
  return first.size() <= words.size() && std::equal(first.begin(), first.end(), words.begin());
}

}  // namespace

bool is_kind_word(std::string_view word) {
  constexpr std::array<std::string_view, 7> kinds{"defense", "opening", "game",  "variation",
                                                  "system",  "line",    "attack"};
  return std::find(kinds.begin(), kinds.end(), word) != kinds.end();
}

OpeningWords without_kind_words(OpeningWords words) {
  std::erase_if(words, is_kind_word);
  return words;
}

OpeningLexicon::OpeningLexicon(const OpeningBook& book)
    : book_(book), last_words_(book.size()), key_words_(book.size()) {
  for (const std::string_view row : table_lines(opening_names_text)) {
    contains(row, '~') ? read_spellings(row) : read_other_names(row);
  }
  std::vector<std::string> whole_names(book.size());
  for (const Opening opening : book.openings()) {
    const OpeningWords& words = last_words_[index(opening)] = words_of(book.last_name(opening));
    const OpeningWords& key = key_words_[index(opening)] = without_kind_words(words);
    if (!key.empty()) openings_by_word_[key.front()].push_back(opening);
    if (book.is_family(opening)) add_phrase(words, {opening});
    // An opening comes after the one that its name begins with.
    const std::string_view name = book.name(opening);
    const Opening begun =
        book.is_family(opening) ? Opening::none : book.find(name.substr(0, name.find_last_of(":,")));
    whole_names[index(opening)] = std::accumulate(words.begin(), words.end(), whole_names[index(begun)]);
    openings_by_name_.emplace(whole_names[index(opening)], opening);
  }
  for (const Opening opening : book.openings()) {
    if (book.is_family(opening)) add_phrase(key_words(opening), {opening});
  }
}

const OpeningLexicon& OpeningLexicon::built_in() {
  static const OpeningLexicon lexicon(OpeningBook::built_in());
  return lexicon;
}

void OpeningLexicon::read_spellings(std::string_view row) {
  const std::size_t sign = row.find('~');
  const OpeningWords usual = opening_stems(row.substr(0, sign));
  for (std::string& other : opening_stems(row.substr(sign + 1))) spellings_.emplace(std::move(other), usual);
}

void OpeningLexicon::read_other_names(std::string_view row) {
  const std::size_t sign = row.find('=');
  std::vector<Opening> openings;
  for (const std::string_view name : split(row.substr(sign + 1), ';')) {
    if (openings.emplace_back(book_.find(trim(name))) == Opening::none)
      throw std::logic_error("opening_names.txt has a name that the book lacks: " + std::string(name));
  }
  for (const std::string_view other : split(row.substr(0, sign), ';')) add_phrase(words_of(other), openings);
}

/// The first meaning of a phrase stays.
void OpeningLexicon::add_phrase(OpeningWords words, std::vector<Opening> openings) {
  const Phrase* known = phrase_at(words);
  if (words.empty() || (known != nullptr && known->words == words)) return;
  phrases_by_word_[words.front()].push_back(phrases_.size());
  phrases_.push_back({std::move(words), std::move(openings)});
}

OpeningWords OpeningLexicon::words_of(std::string_view text) const {
  OpeningWords words;
  for (std::string& stem : opening_stems(text)) {
    if (const auto usual = spellings_.find(stem); usual != spellings_.end()) {
      words.insert(words.end(), usual->second.begin(), usual->second.end());
    } else {
      words.push_back(std::move(stem));
    }
  }
  return words;
}

Opening OpeningLexicon::find(const OpeningWords& words) const {
  const auto found = openings_by_name_.find(std::accumulate(words.begin(), words.end(), std::string()));
  return found == openings_by_name_.end() ? Opening::none : found->second;
}

const OpeningLexicon::Phrase* OpeningLexicon::phrase_at(std::span<const std::string> words) const {
  const auto candidates = words.empty() ? phrases_by_word_.end() : phrases_by_word_.find(words.front());
  if (candidates == phrases_by_word_.end()) return nullptr;
  const Phrase* longest = nullptr;
  for (const std::size_t number : candidates->second) {
    const Phrase& phrase = phrases_[number];
    if (begins_with_words(words, phrase.words) &&
        (longest == nullptr || phrase.words.size() > longest->words.size()))
      longest = &phrase;
  }
  return longest;
}

OpeningLexicon::Placement OpeningLexicon::place(std::string_view name) const {
  OpeningWords words = words_of(name);
  if (const Opening known = find(words); known != Opening::none) return {known};
  // The family is named before the first colon or kind word. `Hippo Defense: French Variation` is no French.
  const std::size_t head =
      contains(name, ':') ? words_of(name.substr(0, name.find(':'))).size() : words.size();
  Placement placed;
  for (std::size_t start = 0; start < std::min(head, words.size()) && !is_kind_word(words[start]); ++start) {
    const Phrase* phrase = phrase_at(std::span(words).subspan(start));
    if (phrase == nullptr) continue;
    placed.opening = phrase->openings.front();
    const auto first = words.begin() + static_cast<std::ptrdiff_t>(start);
    words.erase(first, first + static_cast<std::ptrdiff_t>(phrase->words.size()));
    break;
  }
  placed.variation = without_kind_words(std::move(words));
  std::span<const std::string> rest = placed.variation;
  while (placed.opening != Opening::none && !rest.empty()) {
    const std::size_t taken = narrow(placed.opening, rest);
    if (taken == 0) break;
    rest = rest.subspan(taken);
  }
  placed.unknown = rest.size();
  return placed;
}

/// Moves `opening` to the part of it whose name `words` begin with, and returns the length of that name. The
/// longest name wins, and then the main variation of that name.
std::size_t OpeningLexicon::narrow(Opening& opening, std::span<const std::string> words) const {
  const auto candidates = openings_by_word_.find(words.front());
  if (candidates == openings_by_word_.end()) return 0;
  const auto rank = [&](Opening part) {
    int depth = 0;
    for (Opening wider = part; wider != opening; wider = book_.parent(wider)) ++depth;
    return std::tuple(key_words(part).size(), !contains(book_.name(part), ','), -depth);
  };
  Opening best = Opening::none;
  for (const Opening part : candidates->second) {
    if (part != opening && begins_with_words(words, key_words(part)) && book_.is_within(part, opening) &&
        (best == Opening::none || rank(part) > rank(best))) {
      best = part;
    }
  }
  if (best != Opening::none) opening = best;
  return key_words(best).size();
}

}  // namespace dejaboard::engine
