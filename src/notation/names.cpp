#include "notation/names.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <iterator>
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace dejaboard::engine {
namespace {

using NameWords = std::vector<std::string>;

/// How many letters must be added or dropped to turn one word into the other.
std::size_t letters_apart(std::string_view a, std::string_view b) {
  std::vector<std::size_t> common(b.size() + 1);
  for (const char letter : a) {
    for (std::size_t i = 0, diagonal = 0; i < b.size(); ++i) {
      const std::size_t best = letter == b[i] ? diagonal + 1 : std::max(common[i], common[i + 1]);
      diagonal = std::exchange(common[i + 1], best);
    }
  }
  return a.size() + b.size() - 2 * common.back();
}

bool sound_alike(std::string_view a, std::string_view b) {
  constexpr std::size_t longest_name = 40;
  const std::size_t shorter = std::min(a.size(), b.size());
  if (a == b || shorter < 5 || std::max(a.size(), b.size()) > longest_name) return a == b;
  // A different last letter, as in EngineA and EngineB, usually means a different player.
  const std::size_t most_apart = shorter >= 6 && a.back() == b.back() ? 2 : 1;
  return std::max(a.size(), b.size()) - shorter <= most_apart && letters_apart(a, b) <= most_apart;
}

NameWords sounds_of(std::string_view name) {
  constexpr std::size_t most_words = 12;
  constexpr std::array<std::string_view, 12> titles{"gm",  "im",  "fm",  "cm", "nm", "wgm",
                                                    "wim", "wfm", "wcm", "dr", "jr", "sr"};
  NameWords sounds;
  for (const std::string& word : name_words(name)) {
    if (sounds.size() < most_words && std::find(titles.begin(), titles.end(), word) == titles.end())
      sounds.push_back(sound_of(word));
  }
  return sounds;
}

std::string digits_of(const NameWords& words) {
  std::string digits;
  for (const std::string& word : words)
    std::copy_if(word.begin(), word.end(), std::back_inserter(digits), is_digit);
  return digits;
}

/// Whether each of `words` matches a different one of `others`. An initial or a shortened word may match, but
/// at least one word must match in full.
bool are_among(const NameWords& words, NameWords others) {
  const auto take = [&](const auto& fits) {
    const auto partner = std::find_if(others.begin(), others.end(), fits);
    if (partner == others.end()) return false;
    others.erase(partner);
    return true;
  };
  NameWords shortened;
  bool has_whole_word = false;
  for (const std::string& word : words) {
    if (take([&](const std::string& other) { return sound_alike(word, other); })) {
      has_whole_word |= word.size() > 1;
    } else {
      shortened.push_back(word);
    }
  }
  return has_whole_word && std::all_of(shortened.begin(), shortened.end(), [&](const std::string& word) {
           return take(
               [&](const std::string& other) { return other.starts_with(word) || word.starts_with(other); });
         });
}

/// The sounds of the surname and the first three of the given name, which `Steinitz, Wilhelm` and `Steinitz,
/// William` share. Empty for a name without a comma.
NameWords name_stem(std::string_view text) {
  constexpr std::size_t given_letters = 3;
  const std::size_t comma = text.find(',');
  const NameWords given = sounds_of(comma == std::string_view::npos ? "" : text.substr(comma));
  NameWords words = given.empty() ? given : sounds_of(text.substr(0, comma));
  if (!words.empty()) words.push_back(given.front().substr(0, given_letters));
  return words;
}

/// Compares the `sounds_of` two names. `have_same_stem()` is the last resort, and is called only if needed.
template <typename HaveSameStem>
bool sounds_match(const NameWords& a, const NameWords& b, const HaveSameStem& have_same_stem) {
  if (a.empty() || b.empty() || digits_of(a) != digits_of(b)) return false;
  const auto joined = [](const NameWords& words) {
    return std::accumulate(words.begin(), words.end(), std::string());
  };
  return joined(a) == joined(b) || are_among(a, b) || are_among(b, a) || have_same_stem();
}

}  // namespace

std::vector<std::string> name_words(std::string_view name) {
  NameWords words(1);
  bool in_brackets = false;
  for (const char c : fold(name)) {
    in_brackets = c == '(' || c == '[' || (in_brackets && c != ')' && c != ']');
    if (!in_brackets && (is_alphanumeric(c) || !is_ascii(c))) {
      words.back() += c;
    } else if (c != '\'' && !words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

std::string sound_of(std::string_view word) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 21> spellings{{
      {"tsch", "h"}, {"tch", "h"}, {"sch", "sh"}, {"ch", "h"}, {"kh", "h"}, {"cz", "h"}, {"tz", "z"},
      {"ts", "z"},   {"sz", "s"},  {"ph", "f"},   {"ff", "v"}, {"ck", "k"}, {"ae", "a"}, {"oe", "o"},
      {"ue", "u"},   {"ou", "u"},  {"x", "ks"},   {"c", "k"},  {"w", "v"},  {"y", "i"},  {"j", "i"},
  }};
  std::string sound;
  while (!word.empty()) {
    const auto spelling = std::find_if(spellings.begin(), spellings.end(),
                                       [&](const auto& pair) { return word.starts_with(pair.first); });
    const bool is_listed = spelling != spellings.end();
    for (const char letter : is_listed ? spelling->second : word.substr(0, 1)) {
      if (!is_letter(letter) || !sound.ends_with(letter)) sound += letter;
    }
    word.remove_prefix(is_listed ? spelling->first.size() : 1);
  }
  return sound;
}

bool are_alike(std::string_view name, std::string_view other) {
  return name == other || sounds_match(sounds_of(name), sounds_of(other), [&] {
           const NameWords stem = name_stem(name);
           return !stem.empty() && stem == name_stem(other);
         });
}

AlikeNameTest::AlikeNameTest(std::string_view name)
    : name_(name), sounds_(sounds_of(name)), stem_(name_stem(name)) {}

bool AlikeNameTest::operator()(std::string_view other) const {
  return name_ == other ||
         sounds_match(sounds_, sounds_of(other), [&] { return !stem_.empty() && stem_ == name_stem(other); });
}

}  // namespace dejaboard::engine
