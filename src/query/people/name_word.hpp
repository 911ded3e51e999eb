// One word of a person's name, and when two such words are the same.
#pragma once

#include <string>
#include <string_view>

namespace dejaboard::engine {

/// Lower case without accents, and with Cyrillic written in Latin letters: `Корчной` becomes `korchnoi`.
std::string latin_letters(std::string_view text);

struct NameWord {
  explicit NameWord(std::string_view written);

  /// From `latin_letters`.
  std::string letters;
  /// The same for every way of writing an umlaut: `hubner` for Hübner and Huebner.
  std::string plain;
  /// Like `letters`, but keeps the sound of a háček: `shirov` for Širov.
  std::string spoken;
  /// It may be only the beginning of a given name, as in `Karpov,Ana` and `Em. Lasker`.
  bool may_be_cut = false;

  bool is_initial() const { return letters.size() == 1; }
  bool is_title() const;
  /// `van`, `de`, `al` and the like.
  bool is_particle() const;
  /// A Chinese or Vietnamese surname, which is written before the given names.
  bool is_leading_surname() const;
};

/// Whether two words are pronounced alike, if each is read as English, German, French, Dutch or a Slavic
/// language: `jussupow` and `yusupov`, but also `fisher` and `fischer`.
bool are_pronounced_alike(std::string_view word, std::string_view other);

/// Whether a surname seems to come from another alphabet, so that it has no one spelling in ours.
bool seems_transliterated(std::string_view word);

/// Whether one given name is a usual short or foreign form of the other, as `bob` is of `robert`.
bool are_forms_of_one_name(std::string_view word, std::string_view other);

}  // namespace dejaboard::engine
