#include "query/name_query.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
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

Words words_of(std::string_view name) {
  std::string text(name);
  replace_all(text, "’", "'");
  Words words;
  for (const std::string& word : name_words(text)) {
    const std::string_view usual = usual_word(word, {{"defence", "defense"},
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

std::uint64_t bit_of_spelling(std::string_view name) {
  return name.empty() ? 0
                      : std::uint64_t{1} << ((name.size() * 7 + static_cast<unsigned char>(name[0])) % 64);
}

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
    : query_(std::make_shared<const NameQuery>(query)), words_(words_of(query.text)) {
  for (const std::string& spelling : query.spellings) spelling_bits_ |= bit_of_spelling(spelling);
}

bool NameMatcher::fits(std::string_view name) const {
  if (query_->empty()) return true;
  if (query_->kind == NameQuery::Kind::player)
    return (spelling_bits_ & bit_of_spelling(name)) != 0 &&
           std::binary_search(query_->spellings.begin(), query_->spellings.end(), name);
  return fits_opening(name);
}

/// "Queen's" and "King's" go with the word after them, so that the Queen's Gambit is no gambit of the Queen's
/// Pawn Game.
bool NameMatcher::fits_opening(std::string_view name) const {
  const Words written = words_of(name);
  const auto is_at = [&](std::size_t typed, std::size_t place) {
    if (place >= written.size()) return false;
    if (words_[typed] == "spanish" && written[place] == "lopez") return true;
    return query_->whole_words ? written[place] == words_[typed] : written[place].starts_with(words_[typed]);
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
