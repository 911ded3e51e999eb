#include "collection/duplicates/fingerprints.hpp"

#include <xxhash.h>

#include <algorithm>
#include <string>

#include "base/text.hpp"
#include "notation/addresses.hpp"
#include "notation/names.hpp"

namespace dejaboard::engine {
namespace {

std::uint64_t add_digits(std::uint64_t hash, std::string_view name) {
  for (const char c : name) {
    if (c == '(' || c == '[') break;
    if (is_digit(c)) hash = hash * 31 + static_cast<unsigned char>(c);
  }
  return hash * 1'000'003;
}

std::uint64_t add_surname(std::uint64_t hash, std::string_view name) {
  const std::size_t comma = name.find(',');
  for (const char c :
       comma == std::string_view::npos ? name.substr(name.rfind(' ') + 1) : name.substr(0, comma)) {
    if (is_letter(c)) hash = hash * 131 + static_cast<unsigned char>(to_lower(c));
  }
  return hash * 131;
}

}  // namespace

bool links_to_a_source(const GameHeader& header) {
  return header.site == Site::none && !header.url.empty() &&
         (is_on_lichess(header.url, "broadcast/") || is_on_lichess(header.url, "study/"));
}

bool is_told_apart_by_ratings(const Game& game) {
  return game.plies < distinctive_plies && is_finished(game) &&
         (game.ends_in_mate || game.header.round.empty());
}

std::uint64_t hash_of_text(std::string_view text, std::uint64_t seed) {
  return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

std::uint64_t digits_of_players(const GameHeader& header) {
  return add_digits(add_digits(0, header.white), header.black);
}

std::uint64_t surnames_of_players(const GameHeader& header) {
  return add_surname(add_surname(0, header.white), header.black);
}

std::vector<std::uint64_t> name_fragments(std::string_view name) {
  constexpr std::size_t length = 3;
  std::vector<std::uint64_t> fragments;
  std::string joined;
  for (const std::string& word : name_words(name)) {
    const std::string sound = sound_of(word);
    joined += sound;
    if (sound.size() < 2) continue;
    fragments.push_back(hash_of_text(sound.substr(0, length)));
    fragments.push_back(hash_of_text(sound.substr(sound.size() - std::min(length, sound.size())), 1));
  }
  // `Li Ren` is also written `Liren`.
  fragments.push_back(hash_of_text(joined.substr(0, length)));
  return fragments;
}

}  // namespace dejaboard::engine
