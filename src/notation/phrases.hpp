// Finding known phrases, in any language, in a short text such as a tag's value.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace dejaboard::engine {

/// The words and numbers of `text`, in lower case and without accents, each between single spaces.
/// `Zürich Rapid45!` gives ` zurich rapid 45 `.
std::string spaced_words(std::string_view text);

/// A list of phrases with their meanings. It is read from lines such as `blitz: lightning, *blitz*, five
/// min*`, in which a `*` lets the word go on. Lines that begin with `#` are comments.
class PhraseTable {
 public:
  struct Found {
    std::string_view meaning;
    std::size_t offset;
  };

  /// `text` must outlive the table.
  explicit PhraseTable(std::string_view text);

  /// The phrases in `words`, which come from `spaced_words`, from left to right. Of those that begin at one
  /// place only the longest counts, so that `rapid city` can hide `rapid`.
  std::vector<Found> find(std::string_view words) const;

 private:
  struct Phrase {
    std::string words;
    std::string_view meaning;
  };
  static constexpr std::size_t key_length = 3;
  static constexpr std::size_t bucket_count = 2048;
  static std::size_t bucket_of(std::string_view words);

  /// By the hash of their first `key_length` bytes, the longest first.
  std::array<std::vector<Phrase>, bucket_count> buckets_;
};

}  // namespace dejaboard::engine
