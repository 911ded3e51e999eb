// How well one name fits another. Which fits are good enough depends on the other names of the games, and is
// decided in person_search.cpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "query/people/person_name.hpp"

namespace dejaboard::engine {

struct NameFit {
  /// In both enumerations, the better fits come first.
  enum class Surname : std::uint8_t {
    same,
    /// Korchnoi and Kortschnoj.
    transliterated,
    /// Fischer and Fisher, which are usually two families.
    alike,
  };
  enum class Given : std::uint8_t {
    /// Garry and Gary, Bob and Robert.
    same,
    /// Only a surname was typed.
    not_typed,
    /// `M. Carlsen` for `Carlsen, Magnus`.
    typed_short,
    /// `Magnus Carlsen` for `Carlsen,M`.
    written_short,
    /// Maxime and Mexime.
    one_letter_off,
    /// `Mag Carlsen` for `Carlsen, Magnus`.
    begun,
    /// `Paul Morphy` for `Morphy`.
    not_written,
  };

  Surname surname = Surname::same;
  Given given = Given::same;
  /// Which typed word is the main word of the surname.
  std::size_t surname_at = 0;
  /// Whether that is so in the likeliest division of the typed name.
  bool is_in_usual_order = true;
  /// How many typed words were found in full.
  std::size_t words_found = 0;
};

/// Returns the best way in which `written` can be the person, or one of the people, that `typed` names.
std::optional<NameFit> fit_of(const PersonName& typed, const PersonName& written);

/// How two words agree as surnames, if they do.
std::optional<NameFit::Surname> surname_fit(const NameWord& typed, const NameWord& written);

}  // namespace dejaboard::engine
