#include "notation/piece_letters.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "base/text.hpp"

namespace dejaboard::engine {
namespace {

// Russian and Ukrainian files often have a Latin letter in place of the Cyrillic one that looks the same.
constexpr std::array<Language, 22> all_languages{{
    {"English", {"K", "Q", "R", "B", "N"}},
    {"German", {"K", "D", "T", "L", "S"}},  // Also Danish, Norwegian, Swedish, Croatian and Slovene.
    {"Dutch", {"K", "D", "T", "L", "P"}},
    {"French", {"R", "D", "T", "F", "C"}},
    {"Spanish", {"R", "D", "T", "A", "C"}},  // Also Italian and Catalan.
    {"Portuguese", {"R", "D", "T", "B", "C"}},
    {"Romanian", {"R", "D", "T", "N", "C"}},
    {"Polish", {"K", "H", "W", "G", "S"}},
    {"Czech", {"K", "D", "V", "S", "J"}},  // Also Slovak.
    {"Hungarian", {"K", "V", "B", "F", "H"}},
    {"Finnish", {"K", "D", "T", "L", "R"}},
    {"Icelandic", {"K", "D", "H", "B", "R"}},
    {"Estonian", {"K", "L", "V", "O", "R"}},
    {"Latvian", {"K", "D", "T", "L", "Z"}},
    {"Lithuanian", {"K", "V", "B", "R", "Ž"}},
    {"Turkish", {"Ş", "V", "K", "F", "A"}},
    {"Indonesian", {"R", "M", "B", "G", "K"}},
    {"Russian", {"Кр|Kp|Кp|Kр", "Ф", "Л|Т", "С|C", "К|K"}},  // Т is the Ukrainian rook.
    {"Bulgarian", {"Ц", "Д", "Т", "О", "К"}},
    {"Serbian", {"К", "Д", "Т", "Л", "С"}},
    {"Greek", {"Ρ", "Β", "Π", "Α", "Ι"}},
    {"problemists' English", {"K", "Q", "R", "B", "S"}},
}};

/// The longest letter of any language that `text` begins with.
std::string_view leading_letter(std::string_view text) {
  static const std::vector<std::string_view> known = [] {
    std::vector<std::string_view> all;
    for (const Language& language : all_languages) {
      for (const std::string_view ways : language.letters) {
        for (const std::string_view letter : split(ways, '|')) {
          if (std::find(all.begin(), all.end(), letter) == all.end()) all.push_back(letter);
        }
      }
    }
    return all;
  }();
  if (text.empty() || (is_ascii(text.front()) && to_lower(text.front()) == text.front())) return {};
  std::size_t longest = 0;
  for (const std::string_view letter : known) {
    if (text.starts_with(letter)) longest = std::max(longest, letter.size());
  }
  return text.substr(0, longest);
}

}  // namespace

std::optional<char> Language::english_for(std::string_view letter) const {
  for (std::size_t piece = 0; piece < letters.size(); ++piece) {
    for (std::string_view ways = letters[piece]; !ways.empty();) {
      const std::string_view way = ways.substr(0, ways.find('|'));
      if (way == letter) return english().letters[piece].front();
      ways.remove_prefix(std::min(ways.size(), way.size() + 1));
    }
  }
  return std::nullopt;
}

std::span<const Language> languages() { return all_languages; }

MoveLetters letters_of(std::string_view word) {
  // Without a rank it is castling, or no move.
  const std::size_t rank = word.find_last_of("12345678");
  if (rank == std::string_view::npos) return {};
  std::string_view after = word.substr(rank + 1);
  if (!consume(after, "=") && !consume(after, "/")) consume(after, "(");
  const std::string_view piece = leading_letter(word.substr(0, rank));
  // `P@e4` drops a pawn, in a notation that is English everywhere.
  return {word.starts_with("P@") ? "" : piece, leading_letter(after)};
}

std::optional<std::string> in_english(std::string_view word, const Language& language) {
  std::string move(word);
  if (&language == &english()) return move;
  const auto [piece, promotion] = letters_of(word);
  if (const std::optional<char> letter = language.english_for(promotion))
    move.replace(static_cast<std::size_t>(promotion.data() - word.data()), promotion.size(), 1, *letter);
  if (piece.empty()) return move;
  const std::optional<char> letter = language.english_for(piece);
  if (!letter) return std::nullopt;
  return move.replace(0, piece.size(), 1, *letter);
}

}  // namespace dejaboard::engine
