#include "query/people/name_word.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::string_view name_words_text =
#include "name_words.inc"
    ;

/// The lists of name_words.txt, each sorted.
struct NameWordLists {
  std::vector<std::string_view> titles, particles, leading_surnames;
  /// A given name and one of its other forms.
  std::vector<std::pair<std::string_view, std::string_view>> given_names;

  NameWordLists() {
    for (const std::string_view line : table_lines(name_words_text)) {
      const std::vector<std::string_view> words = split_words(line);
      for (const std::string_view word : std::span(words).subspan(1)) {
        if (words[0] == "title:") titles.push_back(word);
        if (words[0] == "particle:") particles.push_back(word);
        if (words[0] == "leading:") leading_surnames.push_back(word);
        if (words[0] == "given:") given_names.emplace_back(words[1], word);
      }
    }
    for (auto* entries : {&titles, &particles, &leading_surnames})
      std::sort(entries->begin(), entries->end());
    std::sort(given_names.begin(), given_names.end());
  }
};

const NameWordLists& name_word_lists() {
  static const NameWordLists lists;
  return lists;
}

bool is_listed_word(const std::vector<std::string_view>& entries, std::string_view word) {
  return std::binary_search(entries.begin(), entries.end(), word);
}

using Respelling = std::pair<std::string_view, std::string_view>;

/// `fold` has already turned й, ё and ї into и, е and і.
constexpr std::array<Respelling, 35> cyrillic_letters{{
    {"а", "a"},  {"б", "b"},  {"в", "v"},  {"г", "g"},    {"д", "d"},  {"е", "e"}, {"ж", "zh"},
    {"з", "z"},  {"и", "i"},  {"к", "k"},  {"л", "l"},    {"м", "m"},  {"н", "n"}, {"о", "o"},
    {"п", "p"},  {"р", "r"},  {"с", "s"},  {"т", "t"},    {"у", "u"},  {"ф", "f"}, {"х", "kh"},
    {"ц", "ts"}, {"ч", "ch"}, {"ш", "sh"}, {"щ", "shch"}, {"ъ", ""},   {"ы", "y"}, {"ь", ""},
    {"э", "e"},  {"ю", "yu"}, {"я", "ya"}, {"і", "i"},    {"є", "ye"}, {"ґ", "g"}, {"ј", "j"},
}};

constexpr std::array<Respelling, 6> hacek_letters{
    {{"š", "sh"}, {"Š", "sh"}, {"č", "tch"}, {"Č", "tch"}, {"ž", "zh"}, {"Ž", "zh"}}};

/// In a sound, C is the ch of "check", S the sh of "shield" or its voiced form, and H the ch of "loch". Where
/// several spellings fit, the first is taken.
constexpr std::array<Respelling, 32> shared_sounds{{
    {"tsch", "C"}, {"tch", "C"},  {"tsj", "C"}, {"tsh", "C"}, {"dsch", "di"}, {"dzh", "di"}, {"dzj", "di"},
    {"dz", "di"},  {"ds", "di"},  {"sch", "S"}, {"sh", "S"},  {"sz", "S"},    {"zh", "S"},   {"cz", "C"},
    {"kh", "H"},   {"ck", "k"},   {"ph", "f"},  {"th", "t"},  {"ts", "s"},    {"tz", "s"},   {"ou", "u"},
    {"gue", "ge"}, {"gui", "gi"}, {"ce", "se"}, {"ci", "si"}, {"c", "k"},     {"q", "k"},    {"x", "ks"},
    {"z", "s"},    {"w", "v"},    {"y", "i"},   {"j", "i"},
}};

/// What English, German, French, Dutch and the Slavic languages each read in a way of their own.
constexpr std::array<std::array<Respelling, 5>, 5> own_sounds{{
    {{{"h", "H"}, {"ch", "C"}}},
    {{{"h", "H"}, {"ch", "H"}, {"ae", "a"}, {"oe", "o"}, {"ue", "u"}}},
    {{{"h", "H"}, {"ch", "S"}}},
    {{{"h", "H"}, {"ch", "H"}, {"sj", "S"}, {"zj", "S"}, {"oe", "u"}}},
    {{{"h", "H"}, {"ch", "H"}, {"cz", "C"}, {"ck", "sk"}, {"c", "C"}}},
}};

const Respelling* respelling_at(std::string_view text, std::span<const Respelling> table) {
  for (const Respelling& each : table) {
    if (!each.first.empty() && each.first[0] == text[0] && text.starts_with(each.first)) return &each;
  }
  return nullptr;
}

std::string pronounced(std::string_view word, std::span<const Respelling> language) {
  std::string sound;
  const auto drop_doubles = [&] { sound.erase(std::unique(sound.begin(), sound.end()), sound.end()); };
  while (!word.empty()) {
    const Respelling* found = respelling_at(word, language);
    if (found == nullptr) found = respelling_at(word, shared_sounds);
    sound += found != nullptr ? found->second : word.substr(0, 1);
    word.remove_prefix(found != nullptr ? found->first.size() : 1);
  }
  drop_doubles();
  // Russian е and ё are written e, ie or io. At the end of a word, they tell Marie from Mario.
  for (std::size_t at = 0; at + 2 < sound.size(); ++at) {
    if (sound[at] == 'i' && (sound[at + 1] == 'e' || sound[at + 1] == 'o')) sound.replace(at, 2, "e");
  }
  sound += '$';
  constexpr std::array<Respelling, 8> simpler{{{"SC", "S"},
                                               {"St", "st"},
                                               {"ine$", "in$"},
                                               {"of$", "ov$"},
                                               {"ef$", "ev$"},
                                               {"die$", "de$"},
                                               {"der$", "dr$"},
                                               {"dre$", "dr$"}}};
  for (const auto& [from, to] : simpler) replace_all(sound, from, to);
  drop_doubles();
  return sound;
}

std::vector<std::string> pronunciations(std::string_view word) {
  const bool is_read_one_way = word.find_first_of("cj") == std::string_view::npos && !contains(word, "ae") &&
                               !contains(word, "oe") && !contains(word, "ue");
  std::vector<std::string> sounds;
  constexpr std::size_t french = 2;
  for (std::size_t language = 0; language < (is_read_one_way ? 1 : own_sounds.size()); ++language) {
    // The French do not write these letters, so Aljechin is not Aleshin.
    if (language != french || word.find_first_of("jw") == std::string_view::npos)
      sounds.push_back(pronounced(word, own_sounds[language]));
  }
  return sounds;
}

/// The end of a word is left alone, since Yu and Yue are two names.
std::string with_plain_vowels(const std::string& word) {
  return word.empty() ? word
                      : without_umlaut_e(std::string_view(word).substr(0, word.size() - 1)) + word.back();
}

}  // namespace

std::string latin_letters(std::string_view text) {
  std::string letters = fold(text);
  if (std::all_of(letters.begin(), letters.end(), is_ascii)) return letters;
  for (const auto& [letter, latin] : cyrillic_letters) replace_all(letters, letter, latin);
  replace_all(letters, "’", "'");
  return letters;
}

NameWord::NameWord(std::string_view written)
    : letters(latin_letters(written)), plain(with_plain_vowels(letters)), spoken(letters) {
  if (std::all_of(written.begin(), written.end(), is_ascii)) return;
  spoken = written;
  for (const auto& [letter, latin] : hacek_letters) replace_all(spoken, letter, latin);
  spoken = latin_letters(spoken);
}

bool NameWord::is_title() const { return is_listed_word(name_word_lists().titles, letters); }
bool NameWord::is_particle() const { return is_listed_word(name_word_lists().particles, letters); }
bool NameWord::is_leading_surname() const {
  return is_listed_word(name_word_lists().leading_surnames, letters);
}

bool are_pronounced_alike(std::string_view word, std::string_view other) {
  const std::vector<std::string> ours = pronunciations(word), theirs = pronunciations(other);
  return std::find_first_of(ours.begin(), ours.end(), theirs.begin(), theirs.end()) != ours.end();
}

bool seems_transliterated(std::string_view word) {
  constexpr std::array<std::string_view, 19> endings{
      "ov$", "ev$",  "ova$",  "eva$",  "ski$", "skaia$", "ska$", "ko$",   "uk$", "iC$",
      "oi$", "ian$", "ians$", "vili$", "nik$", "stein$", "kin$", "kina$", "Sin$"};
  constexpr std::array<std::string_view, 7> spellings{"kh", "zh", "dz", "shch", "chtch", "tsj", "yan"};
  constexpr std::size_t shortest_in = 7;
  const std::string sound = pronounced(word, own_sounds.front());
  return std::any_of(endings.begin(), endings.end(), [&](auto ending) { return sound.ends_with(ending); }) ||
         std::any_of(spellings.begin(), spellings.end(), [&](auto part) { return contains(word, part); }) ||
         (word.size() >= shortest_in && (sound.ends_with("in$") || sound.ends_with("ina$")));
}

bool are_forms_of_one_name(std::string_view word, std::string_view other) {
  const auto& pairs = name_word_lists().given_names;
  return std::binary_search(pairs.begin(), pairs.end(), std::pair(word, other)) ||
         std::binary_search(pairs.begin(), pairs.end(), std::pair(other, word));
}

}  // namespace dejaboard::engine
