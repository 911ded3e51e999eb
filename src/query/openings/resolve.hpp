// From typed text to the openings that it means. docs/openings.md has the rules.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "query/openings/lexicon.hpp"

namespace dejaboard::engine {

struct ResolvedOpening {
  /// How the text names its openings, from the least sure to the surest.
  enum class By : std::uint8_t {
    nothing,
    /// `najd`, `*dragon*`
    beginnings,
    /// `gambit`, `king`: their names have these words among others.
    some_words,
    /// `Exchange French`, `Poisoned Pawn`
    variation,
    /// `the French`, `KID`, `Najdorf`, or a name as the book writes it.
    name,
  };

  /// A way to read the text, for names that only a game's tag has: some words of a variation of `within`.
  struct Reading {
    Opening within = Opening::none;
    OpeningWords words;
  };

  By by = By::nothing;
  /// None is part of another.
  std::vector<Opening> openings{};
  /// Empty if the text is all one of the book's names.
  std::vector<Reading> readings{};
};

/// Needs no games. With `whole_words`, the beginning of a word does not stand for the word.
ResolvedOpening resolve_opening(std::string_view text, bool whole_words = false);

/// Whether the name has each part of `pattern` in turn, where a `*` stands between the parts.
bool fits_starred_opening(std::string_view pattern, std::string_view name);

/// For a text that resolves to nothing: what it would mean with its spelling put right, or else without one
/// of its words.
std::vector<Opening> openings_alike(std::string_view text);

}  // namespace dejaboard::engine
