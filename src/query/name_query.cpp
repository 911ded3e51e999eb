#include "query/name_query.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "notation/names.hpp"

namespace dejaboard::engine {
namespace {

using Words = std::vector<std::string>;
using Synonyms = std::initializer_list<std::pair<std::string_view, std::string_view>>;

/// `huebner` becomes `hubner`, as `Hübner` does. Short words stay, since Yu and Yue are two names.
std::string without_umlauts(std::string word) {
  constexpr std::size_t shortest = 5;
  if (word.size() < shortest || contains(word, "que")) return word;
  for (const auto& [spelt, plain] : Synonyms{{"ae", "a"}, {"oe", "o"}, {"ue", "u"}})
    replace_all(word, spelt, plain);
  return word;
}

std::string_view usual_word(std::string_view word, Synonyms synonyms) {
  for (const auto& [other, usual] : synonyms) {
    if (word == other) return usual;
  }
  return word;
}

Words words_of(std::string_view name, NameQuery::Kind kind) {
  std::string text(name);
  replace_all(text, "’", "'");
  Words words;
  for (const std::string& word : name_words(text)) {
    const std::string_view usual = kind != NameQuery::Kind::opening
                                       ? word
                                       : usual_word(word, {{"defence", "defense"},
                                                           {"centre", "center"},
                                                           {"petroff", "petrovs"},
                                                           {"petroffs", "petrovs"},
                                                           {"petrov", "petrovs"},
                                                           {"king", "kings"},
                                                           {"queen", "queens"},
                                                           {"volga", "benko"},
                                                           {"kid", "kings indian"},
                                                           {"qid", "queens indian"},
                                                           {"qgd", "queens gambit declined"},
                                                           {"qga", "queens gambit accepted"},
                                                           {"pelikan", "sveshnikov"}});
    for (const std::string_view part : split_words(usual))
      words.push_back(without_umlauts(std::string(part)));
  }
  return words;
}

std::size_t words_before_comma(std::string_view name) {
  return contains(name, ',') ? name_words(name.substr(0, name.find(','))).size() : 0;
}

/// The longest part of a word that is written the same however its umlauts are spelt, and with or without an
/// apostrophe after its first letter: `bner` for `hubner`, which is in both Hübner and Huebner.
std::string stem_of(std::string_view word) {
  std::string_view longest;
  for (std::size_t start = word.size() > 2 ? 1 : 0, end = 0; start < word.size(); start = end) {
    end = std::min(word.find_first_of("aou", start), word.size() - 1) + 1;
    if (end - start > longest.size()) longest = word.substr(start, end - start);
  }
  return std::string(longest);
}

/// Whether one letter is changed, added or missing. The first and the last must agree, so that Daniel is not
/// Daniela.
bool is_one_letter_off(std::string_view a, std::string_view b) {
  if (a.size() < b.size()) std::swap(a, b);
  if (a.size() - b.size() > 1 || a.size() < (a.size() == b.size() ? 5U : 4U) || a.back() != b.back())
    return false;
  const auto same = static_cast<std::size_t>(std::mismatch(b.begin(), b.end(), a.begin()).first - b.begin());
  return same > 0 && same < b.size() && a.substr(same + 1) == b.substr(same + 1 - (a.size() - b.size()));
}

std::string joined(const Words& words) { return std::accumulate(words.begin(), words.end(), std::string()); }

}  // namespace

void NameQuery::check_length(std::string_view text) {
  constexpr std::size_t longest = 500;
  if (text.size() > longest) throw InputError(fmt::format("a name can have up to {} characters", longest));
}

NameQuery NameQuery::of(Kind kind, std::string_view text, bool whole_words) {
  check_length(text);
  return {kind, std::string(trim(text)), whole_words};
}

NameMatcher::NameMatcher(const NameQuery& query)
    : query_(query),
      folded_(fold(query.text)),
      words_(words_of(query.text, query.kind)),
      surname_words_(words_before_comma(query.text)) {
  for (const std::string& word : words_) stems_.push_back(stem_of(word));
}

bool NameMatcher::fits(std::string_view name) const {
  if (query_.empty()) return true;
  if (query_.kind == NameQuery::Kind::opening) return fits_opening(name);
  const std::string folded = fold(name);
  if (query_.whole_words ? folded == folded_ : contains(folded, folded_)) return true;
  if (std::none_of(stems_.begin(), stems_.end(),
                   [&](const std::string& stem) { return contains(folded, stem); }))
    return false;
  if (query_.kind == NameQuery::Kind::player) return fits_player(name);
  const Words written = words_of(name, query_.kind);
  return std::all_of(words_.begin(), words_.end(), [&](const std::string& word) {
    return std::count(written.begin(), written.end(), word) > 0;
  });
}

bool NameMatcher::is_same_given_name(const std::string& typed, const std::string& written,
                                     bool may_be_shortened) const {
  const std::size_t longest_shortening = !may_be_shortened ? 1 : query_.whole_words ? 2 : written.size();
  const std::string_view formal = usual_word(typed, {{"bobby", "robert"},
                                                     {"vishy", "viswanathan"},
                                                     {"tony", "anthony"},
                                                     {"mickey", "michael"},
                                                     {"misha", "mikhail"},
                                                     {"sasha", "alexander"},
                                                     {"sammy", "samuel"},
                                                     {"bill", "william"}});
  if (typed.starts_with(written) && written.size() <= longest_shortening) return true;
  if (query_.whole_words) return typed.size() == 1 && written.starts_with(typed);
  return written.starts_with(typed) ||
         (formal.starts_with(written) && written.size() <= longest_shortening) || formal == written ||
         is_one_letter_off(typed, written) || (typed.size() > 3 && sound_of(typed) == sound_of(written));
}

/// A word of the surname must be typed whole. Each other typed word needs a given name of its own, as long as
/// any is left.
bool NameMatcher::fits_player(std::string_view name) const {
  const Words written = words_of(name, query_.kind);
  if (!query_.whole_words && joined(written) == joined(words_)) return true;
  if (words_.size() == 1) return std::count(written.begin(), written.end(), words_.front()) > 0;
  const std::size_t surname_end = words_before_comma(name);
  std::vector<bool> is_taken(written.size());
  const auto take = [&](std::size_t first, const auto& fits) {
    for (std::size_t i = first; i < written.size(); ++i) {
      if (is_taken[i] || !fits(written[i])) continue;
      is_taken[i] = true;
      return std::optional(i);
    }
    return std::optional<std::size_t>();
  };
  Words others;
  bool has_surname = false;
  for (std::size_t i = 0; i < words_.size(); ++i) {
    const std::optional<std::size_t> same =
        take(0, [&](const std::string& word) { return word == words_[i]; });
    if (!same && i < surname_words_ && surname_end > 0) return false;
    if (!same) others.push_back(words_[i]);
    // A name of one word, such as `Morphy`, is no typed first name.
    const bool stands_as_surname =
        written.size() > 1 || (surname_words_ > 0 ? i < surname_words_ : i + 1 == words_.size());
    has_surname |=
        same && words_[i].size() > 1 && stands_as_surname && (surname_end == 0 || *same < surname_end);
  }
  std::erase_if(others, [&](const std::string& typed) {
    return take(surname_end,
                [&](const std::string& word) { return is_same_given_name(typed, word, surname_end > 0); })
        .has_value();
  });
  if (others.empty()) return has_surname;
  const bool has_more_given_names =
      !std::all_of(is_taken.begin() + static_cast<std::ptrdiff_t>(std::min(surname_end, written.size())),
                   is_taken.end(), [](bool taken) { return taken; });
  return has_surname && !has_more_given_names && (surname_end > 0 || written.size() == 1) &&
         !query_.whole_words;
}

/// "Queen's" and "King's" go with the word after them, so that the Queen's Gambit is no gambit of the Queen's
/// Pawn Game.
bool NameMatcher::fits_opening(std::string_view name) const {
  const Words written = words_of(name, query_.kind);
  const auto is_at = [&](std::size_t typed, std::size_t place) {
    if (place >= written.size()) return false;
    if (words_[typed] == "spanish" && written[place] == "lopez") return true;
    return query_.whole_words ? written[place] == words_[typed] : written[place].starts_with(words_[typed]);
  };
  for (std::size_t typed = 0; typed < words_.size(); ++typed) {
    const bool binds = (words_[typed] == "kings" || words_[typed] == "queens") && typed + 1 < words_.size();
    std::size_t place = 0;
    while (place < written.size() && !(is_at(typed, place) && (!binds || is_at(typed + 1, place + 1))))
      ++place;
    if (place == written.size()) return false;
  }
  return !words_.empty();
}

}  // namespace dejaboard::engine
