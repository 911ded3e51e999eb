// The hashes under which a game's duplicates are looked for. docs/library.md defines them.
#pragma once

#include <array>
#include <cstdint>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// A key of the index. The keys `k` and `k ^ 1` form a pair, and one access to memory finds both. An even key
/// is a game's id and the odd one beside it is an alias. For traits, see `Traits`.
using DuplicateKey = std::uint32_t;

constexpr DuplicateKey id_key(GameId id) { return static_cast<DuplicateKey>(id.value >> 32U) & ~1U; }
constexpr DuplicateKey alias_key(GameId own_id) { return id_key(own_id) | 1U; }

/// A key of 64 bits, for a data set of billions of records. Its two lowest bits are 0 for an id, and 2 or 3
/// for a trait.
using WideKey = std::uint64_t;

constexpr WideKey wide_key(GameId id) { return id.value & ~WideKey{3}; }
constexpr DuplicateKey trait_key(WideKey trait) {
  return id_key({trait}) | static_cast<DuplicateKey>(trait & 3U);
}

/// Hashes of what a record may share with a duplicate that has another id: its source, its first moves, and
/// its players with the day. Zero means that it has no such trait. Two records with an odd hash cannot be
/// duplicates because of that trait, so an odd key is compared only with the even one of its pair.
using Traits = std::array<WideKey, 3>;

Traits traits_of(const Game& game);

/// Calls `visit` with each key under which a record is found.
template <typename Visit>
void for_each_key(GameId id, GameId own_id, const Traits& traits, const Visit& visit) {
  visit(id_key(id));
  if (own_id != id) visit(alias_key(own_id));
  for (const WideKey trait : traits) {
    if (trait != 0) visit(trait_key(trait));
  }
}

/// Returns the id for a record whose own id is taken by a different game.
GameId spare_id(GameId own_id, std::uint64_t digest);

}  // namespace dejaboard::engine
