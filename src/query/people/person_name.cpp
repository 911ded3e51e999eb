#include "query/people/person_name.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::size_t most_name_words = 8;

/// A word as it is written, with what stands around it.
struct WrittenWord {
  std::string text{};
  bool follows_comma = false;
  bool has_dot = false;

  bool is_in_capitals() const {
    return std::all_of(text.begin(), text.end(), [](char c) { return c >= 'A' && c <= 'Z'; });
  }
};

/// Splits at everything but letters and apostrophes, and adds the digits to `digits`.
std::vector<WrittenWord> written_words(std::string name, std::string& digits) {
  replace_all(name, "’", "'");
  replace_all(name, "\u00a0", " ");
  std::vector<WrittenWord> words;
  bool in_brackets = false, in_word = false, follows_comma = false;
  for (const char& c : name) {
    in_brackets = c == '(' || c == '[' || (in_brackets && c != ')' && c != ']');
    if (c == '\'') continue;
    // `Ivanov,IgorV` ends with an initial.
    if (in_word && follows_comma && &c == &name.back() && c != to_lower(c) && words.back().text.back() >= 'a')
      in_word = false;
    const bool belongs = !in_brackets && (is_letter(c) || !is_ascii(c));
    if (belongs && !in_word) {
      if (words.size() == most_name_words) break;
      words.push_back({.follows_comma = follows_comma});
    }
    if (belongs) words.back().text += c;
    if (in_word && c == '.') words.back().has_dot = true;
    if (!in_brackets && is_digit(c)) digits += c;
    follows_comma |= !in_brackets && c == ',' && !words.empty();
    in_word = belongs;
  }
  return words;
}

/// `Im, Jae` and `Smith, FM` have no title, and neither has the username `gm_alder`.
void drop_titles(std::vector<WrittenWord>& words) {
  const auto is_title = [](const WrittenWord& word) { return NameWord(word.text).is_title(); };
  while (words.size() > 1 && !words[1].follows_comma && is_title(words[0])) words.erase(words.begin());
  while (words.size() > 1 && words.back().follows_comma == words[words.size() - 2].follows_comma &&
         is_title(words.back()))
    words.pop_back();
}

/// `PH` in `Nielsen,PH` and `RJ` in `RJ Fischer`, but not `SO` in `Wesley SO`.
bool are_initials(const WrittenWord& word) {
  return word.text.size() <= 3 && word.is_in_capitals() &&
         (word.follows_comma || word.text.find_first_of("AEIOUY") == std::string::npos);
}

bool names_no_person(std::string_view text) {
  return text.find_first_of("/&+:") != std::string_view::npos || contains(text, " and ") ||
         text.starts_with("comp ") || text.ends_with(" comp");
}

}  // namespace

PersonName::PersonName(std::string_view written) : text(latin_letters(trim(written))) {
  std::vector<WrittenWord> parts = written_words(std::string(written), mark);
  const bool is_spaced = text.find_first_of(" ,") != std::string::npos ||
                         (parts.size() > 1 && parts[0].has_dot && parts[0].text.size() == 1);
  if (is_spaced) drop_titles(parts);
  const bool has_comma = !parts.empty() && parts.back().follows_comma;
  form = names_no_person(text) ? Form::no_person
         : has_comma           ? Form::with_comma
         : is_spaced           ? Form::with_spaces
                               : Form::unspaced;

  const bool has_small_letters = std::any_of(written.begin(), written.end(), [](char c) { return c >= 'a'; });
  const bool has_two_given = has_comma && parts[parts.size() - 2].follows_comma;
  if (has_two_given && has_small_letters && parts.back().text.size() == 3 && parts.back().is_in_capitals()) {
    mark += to_lower(parts.back().text);
    parts.pop_back();
  }
  // `Wang,Hao B` is the second Wang Hao.
  if (has_two_given && parts.size() == 3 && to_lower(parts.back().text) == "b" && parts[1].text.size() > 1 &&
      NameWord(parts[0].text).is_leading_surname()) {
    mark += '2';
    parts.pop_back();
  }
  // The Week in Chess, which cuts given names short, puts no space after the comma.
  const bool cuts_names = has_comma && !contains(text, ", ");
  for (const WrittenWord& part : parts) {
    if (is_spaced && has_small_letters && are_initials(part)) {
      for (const char letter : part.text) words.emplace_back(std::string(1, letter));
    } else {
      NameWord word(part.text);
      if (word.letters.empty()) continue;
      word.may_be_cut = part.has_dot || (part.follows_comma && (cuts_names || word.letters.size() <= 2));
      words.push_back(std::move(word));
    }
    if (has_comma && !part.follows_comma) before_comma = words.size();
  }
  // `Foreest, Jorden van` is `van Foreest, Jorden`.
  for (auto part = parts.rbegin();
       has_comma && words.size() > before_comma + 1 && part->text[0] >= 'a' &&
       words.back().letters.size() > 1 && words.back().is_particle() && !words.front().is_leading_surname();
       ++part, ++before_comma)
    std::rotate(words.begin(), words.end() - 1, words.end());
}

bool PersonName::is_username() const {
  return form == Form::unspaced && (!mark.empty() || contains(text, '_'));
}

std::vector<NameDivision> PersonName::divisions() const {
  const NameWordSpan all = words;
  if (all.empty() || form == Form::no_person || is_username()) return {};
  if (form == Form::with_comma) {
    if (before_comma == 0) return {};
    return {{all.first(before_comma), all.subspan(before_comma)}};
  }
  if (all.size() == 1) return {{all, {}}};

  const auto surname_from = [&](std::size_t at) { return NameDivision{all.subspan(at), all.first(at)}; };
  const auto surname_until = [&](std::size_t at) { return NameDivision{all.first(at), all.subspan(at)}; };
  std::size_t start = all.size() - 1;
  while (start > 0 && all[start - 1].is_particle() && !all[start - 1].is_initial()) --start;
  const NameDivision likeliest =
      form == Form::unspaced ? surname_from(0)
      : all.front().is_leading_surname() || all.back().is_initial()
          ? surname_until(all.front().is_leading_surname() ? 1 : particles_in(all) + 1)
          : surname_from(start);
  std::vector<NameDivision> found{likeliest};
  const auto add = [&](const NameDivision& division) {
    if (division.surname.data() != likeliest.surname.data() ||
        division.surname.size() != likeliest.surname.size())
      found.push_back(division);
  };
  add(surname_from(0));
  for (std::size_t at = 1; at < all.size(); ++at) {
    add(surname_from(at));
    add(surname_until(at));
  }
  return found;
}

std::string run_together(NameWordSpan words) {
  std::string all;
  for (const NameWord& word : words) all += word.plain;
  return all;
}

std::string joined_with_spaces(NameWordSpan words) {
  std::string all;
  for (const NameWord& word : words) all += (all.empty() ? "" : " ") + word.letters;
  return all;
}

std::size_t particles_in(NameWordSpan surname) {
  std::size_t count = 0;
  while (count + 1 < surname.size() && surname[count].is_particle()) ++count;
  return count;
}

}  // namespace dejaboard::engine
