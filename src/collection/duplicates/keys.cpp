#include "collection/duplicates/keys.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "base/text.hpp"

namespace dejaboard::engine {
namespace {

/// Games with fewer steps are too common to be recognised by their moves.
constexpr std::size_t fewest_keyed_steps = 8;
constexpr std::size_t most_keyed_steps = 40;

std::uint64_t hashed(std::string_view text, std::uint64_t seed) {
  return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

WideKey key_from(std::uint64_t hash, bool is_odd) {
  return wide_key({hash}) | 2U | static_cast<WideKey>(is_odd);
}

/// Hashes the digits of a name. `player1` and `player2` are never one person, and numbered players, such as
/// engines, often repeat each other's moves.
std::uint64_t add_digits(std::uint64_t hash, std::string_view name) {
  for (const char c : name) {
    if (c == '(' || c == '[') break;
    if (is_digit(c)) hash = hash * 31 + static_cast<unsigned char>(c);
  }
  return hash;
}

/// Hashes the surname: the letters before a comma, or else those of the last word.
std::uint64_t add_surname(std::uint64_t hash, std::string_view name) {
  const std::size_t comma = name.find(',');
  for (const char c :
       comma == std::string_view::npos ? name.substr(name.rfind(' ') + 1) : name.substr(0, comma)) {
    if (is_letter(c)) hash = hash * 131 + static_cast<unsigned char>(to_lower(c));
  }
  return hash * 131;
}

}  // namespace

Traits traits_of(const Game& game) {
  const GameHeader& header = game.header;
  const std::string_view fen = game.origin.fen();
  const std::uint64_t start = fen.empty() ? 0 : hashed(fen.substr(0, fen.find(' ')), 0);
  const std::uint64_t seed = add_digits(add_digits(start, header.white), header.black);
  const bool is_on_a_site = header.site != Site::none;
  const std::size_t steps = std::min(game.steps.size(), most_keyed_steps);

  Traits traits{};
  auto& [source, moves, players] = traits;
  if (header.chapter != 0 || (!is_on_a_site && !header.url.empty()))
    source = key_from(hashed(header.url, start + header.chapter), false);
  // Two games with a site's address are duplicates only if the address is the same.
  if (steps >= fewest_keyed_steps)
    moves = key_from(XXH3_64bits_withSeed(game.steps.data(), steps * sizeof(Step), seed), is_on_a_site);
  if (!is_on_a_site && !header.white.empty() && !header.black.empty()) {
    const std::array parts{add_surname(add_surname(seed, header.white), header.black),
                           header.time.date().key()};
    // Two long games that are duplicates already share the key of their moves.
    players = key_from(XXH3_64bits(parts.data(), sizeof parts), steps == most_keyed_steps);
  }
  return traits;
}

GameId spare_id(GameId own_id, std::uint64_t digest) {
  return {XXH3_64bits_withSeed(&digest, sizeof digest, own_id.value)};
}

}  // namespace dejaboard::engine
