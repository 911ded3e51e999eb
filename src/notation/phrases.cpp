#include "notation/phrases.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace dejaboard::engine {

std::string spaced_words(std::string_view text) {
  const std::string folded = fold(text);
  std::string words = " ";
  words.reserve(folded.size() + 2);
  for (std::size_t at = 0; at < folded.size(); ++at) {
    const char c = folded[at];
    // In UTF-8 these two bytes begin the typographic dashes, quotation marks and other signs.
    const std::size_t sign_tail = c == '\xe2' ? 2 : c == '\xc2' ? 1 : 0;
    const bool is_in_word = is_alphanumeric(c) || (!is_ascii(c) && sign_tail == 0);
    if (words.back() != ' ' && (!is_in_word || is_digit(c) != is_digit(words.back()))) words += ' ';
    if (is_in_word) words += c;
    at += sign_tail;
  }
  if (words.back() != ' ') words += ' ';
  return words;
}

std::size_t PhraseTable::bucket_of(std::string_view words) {
  assert(words.size() >= key_length);
  std::size_t hash = 0;
  for (const char c : words.substr(0, key_length)) hash = hash * 37 + static_cast<unsigned char>(c);
  return hash % bucket_count;
}

PhraseTable::PhraseTable(std::string_view text) {
  for (const std::string_view line : table_lines(text)) {
    const std::size_t colon = line.find(':');
    for (const std::string_view written : split(line.substr(colon + 1), ',')) {
      std::string words = spaced_words(written);
      if (written.ends_with('*')) words.pop_back();
      if (trim(written).starts_with('*')) words.erase(0, 1);
      std::vector<Phrase>& bucket = buckets_[bucket_of(words)];
      const auto shorter = std::find_if(bucket.begin(), bucket.end(), [&](const Phrase& other) {
        return other.words.size() < words.size();
      });
      bucket.insert(shorter, {std::move(words), line.substr(0, colon)});
    }
  }
}

std::vector<PhraseTable::Found> PhraseTable::find(std::string_view words) const {
  std::vector<Found> found;
  for (std::size_t at = 0; at + key_length <= words.size(); ++at) {
    const std::string_view rest = words.substr(at);
    for (const Phrase& phrase : buckets_[bucket_of(rest)]) {
      if (!rest.starts_with(phrase.words)) continue;
      found.push_back({phrase.meaning, at});
      // Its last byte may be the space that begins the next phrase.
      at += phrase.words.size() - 2;
      break;
    }
  }
  return found;
}

}  // namespace dejaboard::engine
