#include "query/people/name_parts.hpp"

#include <algorithm>
#include <cstddef>
#include <span>

#include "base/text.hpp"

namespace dejaboard::engine {
namespace {

/// Without apostrophes, spaces and the letter e, so that Hübner and Huebner, and OKelly and O'Kelly, are
/// equal.
std::string squeezed(std::string_view text) {
  std::string letters = latin_letters(text);
  std::erase_if(letters, [](char c) { return c == 'e' || c == '\'' || c == ' '; });
  return letters;
}

std::string with_tight_commas(std::string text) {
  replace_all(text, ", ", ",");
  return text;
}

/// Whether `text` is the pieces in their order, with anything between them. There are at least two.
bool is_made_of(std::string_view text, std::span<const std::string> pieces) {
  return consume(text, pieces.front()) && text.ends_with(pieces.back()) &&
         contains_in_order(text.substr(0, text.size() - pieces.back().size()),
                           pieces.subspan(1, pieces.size() - 2));
}

/// A quick test for most names: whether it is in ASCII, has several words, and none begins with that letter.
bool lacks_initial(std::string_view name, char letter) {
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (!is_ascii(name[at]) || ((name[at] | ' ') == letter && (at == 0 || !is_letter(name[at - 1]))))
      return false;
  }
  return contains(name, ',') || contains(name, ' ');
}

enum class WordsNeeded : std::uint8_t { whole, begun, begun_or_initial };

/// Whether each typed word has a written word of its own.
bool has_each_word(const PersonName& typed, const PersonName& written, WordsNeeded needed) {
  const std::size_t count = written.words.size();
  std::vector<bool> is_taken(count);
  std::vector<const NameWord*> left;
  for (const NameWord& word : typed.words) left.push_back(&word);
  const auto take = [&](const auto& fits) {
    std::erase_if(left, [&](const NameWord* word) {
      for (std::size_t at = 0; at < count; ++at) {
        if (is_taken[at] || !fits(*word, written.words[at])) continue;
        is_taken[at] = true;
        return true;
      }
      return false;
    });
  };
  take([](const NameWord& ours, const NameWord& theirs) {
    return !ours.is_initial() && ours.plain == theirs.plain;
  });
  if (needed == WordsNeeded::whole && left.size() == typed.words.size()) return false;
  take([&](const NameWord& ours, const NameWord& theirs) {
    return (needed != WordsNeeded::whole || ours.is_initial()) &&
           (theirs.letters.starts_with(ours.letters) || theirs.plain.starts_with(ours.plain));
  });
  if (left.empty()) return true;

  // An initial may stand for a typed given name: `Luis Prado` for `Olmo Prado,L`.
  const std::size_t given = written.before_comma;
  if (left.size() > 1 || typed.words.size() == 1 || written.form != PersonName::Form::with_comma ||
      given >= count || is_taken[given])
    return false;
  const NameWord& initial = written.words[given];
  const std::size_t main = particles_in(NameWordSpan(written.words).first(given));
  const bool has_second_surname = given > main + 1 && is_taken[given - 1] && !is_taken[main];
  return (initial.is_initial() || initial.may_be_cut) && left[0]->letters.starts_with(initial.letters) &&
         (has_second_surname || needed == WordsNeeded::begun_or_initial);
}

}  // namespace

NamePartSearch::NamePartSearch(std::string_view typed)
    : typed_(typed), is_empty_(typed.empty()), has_wildcard_(has_wildcard(typed)) {
  if (has_wildcard_) {
    const std::string pattern = with_tight_commas(typed_.text);
    for (const std::string_view piece : split(pattern, '*')) pieces_.emplace_back(piece);
  } else {
    for (const std::string_view piece : split_words(typed_.text, " ,")) pieces_.emplace_back(piece);
    if (pieces_.size() > 1)
      std::erase_if(pieces_, [](const std::string& piece) { return NameWord(piece).is_title(); });
  }
  for (const NameWord& word : typed_.words) {
    if (!word.is_initial()) stems_.push_back(squeezed(word.letters));
  }
}

bool NamePartSearch::may_fit(std::string_view name) const {
  if (!has_wildcard_ && !typed_.words.empty() && lacks_initial(name, typed_.words[0].letters[0]))
    return false;
  if (stems_.empty()) return true;
  const std::string letters = squeezed(name);
  return std::any_of(stems_.begin(), stems_.end(),
                     [&](const std::string& stem) { return contains(letters, stem); });
}

/// Besides the name as it is written, `*sen` may fit its surname and `Magnus C*` the name as it is spoken.
bool NamePartSearch::fits_wildcards(std::string_view name) const {
  if (is_made_of(with_tight_commas(latin_letters(name)), pieces_)) return true;
  const PersonName written(name);
  const std::vector<NameDivision> divisions = written.divisions();
  if (divisions.empty() || written.form == PersonName::Form::unspaced) return false;
  const std::string surname = joined_with_spaces(divisions[0].surname),
                    given = joined_with_spaces(divisions[0].given);
  return is_made_of(surname, pieces_) ||
         (contains(typed_.text, ' ') &&
          (is_made_of(given + " " + surname, pieces_) || is_made_of(surname + " " + given, pieces_)));
}

NamePartSearch::Fit NamePartSearch::fit(std::string_view name) const {
  if (is_empty_) return Fit::words;
  if (!may_fit(name)) return Fit::none;
  if (has_wildcard_) return fits_wildcards(name) ? Fit::words : Fit::none;
  const PersonName written(name);
  const auto has_words = [&](WordsNeeded needed) {
    return !typed_.words.empty() && written.mark.starts_with(typed_.mark) &&
           has_each_word(typed_, written, needed);
  };
  if (written.form == PersonName::Form::unspaced) {
    if (written.mark == typed_.mark && has_words(WordsNeeded::whole)) return Fit::username_words;
    if (!pieces_.empty() && std::all_of(pieces_.begin(), pieces_.end(), [&](const std::string& piece) {
          return contains(written.text, piece);
        }))
      return Fit::username_part;
  } else if (has_words(WordsNeeded::whole)) {
    return Fit::words;
  }
  return has_words(WordsNeeded::begun)              ? Fit::beginnings
         : has_words(WordsNeeded::begun_or_initial) ? Fit::unfinished
                                                    : Fit::none;
}

}  // namespace dejaboard::engine
