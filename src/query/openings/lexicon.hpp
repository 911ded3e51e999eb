// The words by which openings are known: those of the book's names, and those of opening_names.txt.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "notation/opening_book.hpp"

namespace dejaboard::engine {

using OpeningWords = std::vector<std::string>;

/// Whether the word only says what kind of thing an opening is, as `defense` and `variation` do. People swap
/// these or leave them out. `gambit` is not one, since the Scotch Gambit is not the Scotch Game.
bool is_kind_word(std::string_view word);
OpeningWords without_kind_words(OpeningWords words);

/// Immutable. It is built when a name is first typed or a tag is first looked at.
class OpeningLexicon {
 public:
  /// Words that name openings without more context: `sicilian defense`, `sicilian`, `kid`, `najdorf`.
  struct Phrase {
    OpeningWords words;
    std::vector<Opening> openings;
  };

  /// Where a name from outside the book, such as a site's tag, belongs in it.
  struct Placement {
    /// The narrowest opening that the name is known to be within.
    Opening opening = Opening::none;
    /// The name's words, without those of its family.
    OpeningWords variation{};
    /// How many of the last of those the book does not account for.
    std::size_t unknown = 0;
  };

  static const OpeningLexicon& built_in();

  const OpeningBook& book() const { return book_; }

  /// The words of a name, each in one spelling: `Grünfeld's Defence` gives `grunfeld` and `defense`.
  OpeningWords words_of(std::string_view text) const;
  /// The words of `OpeningBook::last_name`, and those without the kind words.
  const OpeningWords& last_words(Opening opening) const { return last_words_[index(opening)]; }
  const OpeningWords& key_words(Opening opening) const { return key_words_[index(opening)]; }

  /// The opening whose whole name has these words, or `Opening::none`.
  Opening find(const OpeningWords& words) const;

  std::span<const Phrase> phrases() const { return phrases_; }
  /// The longest phrase that `words` begin with, or null.
  const Phrase* phrase_at(std::span<const std::string> words) const;

  Placement place(std::string_view name) const;

 private:
  explicit OpeningLexicon(const OpeningBook& book);

  void read_spellings(std::string_view row);
  void read_other_names(std::string_view row);
  void add_phrase(OpeningWords words, std::vector<Opening> openings);
  std::size_t narrow(Opening& opening, std::span<const std::string> words) const;

  const OpeningBook& book_;
  std::unordered_map<std::string, OpeningWords> spellings_;
  std::vector<OpeningWords> last_words_;
  std::vector<OpeningWords> key_words_;
  std::vector<Phrase> phrases_;
  /// By the words of their whole names, run together.
  std::unordered_map<std::string, Opening> openings_by_name_;
  /// By their first word: places in `phrases_`, and the openings by their key words.
  std::unordered_map<std::string, std::vector<std::size_t>> phrases_by_word_;
  std::unordered_map<std::string_view, std::vector<Opening>> openings_by_word_;
};

}  // namespace dejaboard::engine
