#include "collection/duplicates/keys.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "collection/duplicates/fingerprints.hpp"

namespace dejaboard::engine {
namespace {

WideKey key_from(std::uint64_t hash, bool is_odd) {
  return wide_key({hash}) | 2U | static_cast<WideKey>(is_odd);
}

std::uint64_t hash_of_pair(std::uint64_t first, std::uint64_t second) {
  const std::array parts{first, second};
  return XXH3_64bits(parts.data(), sizeof parts);
}

std::uint64_t hash_of_start(const GameStart& origin) {
  if (origin.is_usual()) return 0;
  const Board board = origin.setup().board;
  return board == standard_board ? 0 : XXH3_64bits(&board, sizeof board);
}

}  // namespace

Traits traits_of(const Game& game) {
  const GameHeader& header = game.header;
  const std::uint64_t start = hash_of_start(game.origin);
  const std::uint64_t seed = start + digits_of_players(header);
  const bool is_on_a_site = header.site != Site::none;
  const std::size_t steps = std::min(game.steps.size(), steps_to_link_a_beginning);

  Traits traits{};
  auto& [chapter, page, moves, players] = traits;
  if (header.chapter != 0) chapter = key_from(hash_of_pair(start, header.chapter), false);
  if (links_to_a_source(header)) page = key_from(hash_of_text(header.url, start), false);
  // Two games with a site's address are duplicates only if the address is the same.
  moves = key_from(
      XXH3_64bits_withSeed(game.steps.data(), steps * sizeof(Step),
                           steps < steps_to_link_equal_games ? seed + surnames_of_players(header) : seed),
      is_on_a_site);
  // This trait links only the short beginning of a game to its continuation.
  if (!is_on_a_site && is_named(header)) {
    players = key_from(hash_of_pair(seed + surnames_of_players(header), header.time.date().key()),
                       is_finished(game) || steps == steps_to_link_a_beginning);
  }
  return traits;
}

GameId spare_id(GameId taken, std::uint64_t digest) {
  return {XXH3_64bits_withSeed(&digest, sizeof digest, taken.value)};
}

}  // namespace dejaboard::engine
