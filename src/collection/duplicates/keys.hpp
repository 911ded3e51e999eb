// The hashes under which a game's duplicates are looked for. docs/library.md defines them.
#pragma once

#include <array>
#include <cstdint>

#include "segment/copy.hpp"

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

/// Hashes of what a record may share with a duplicate: its study's chapter, its page on Lichess, its first
/// moves, and its players with the day. Zero means that it has no such trait.
///
/// Linked records always share a trait, unless they have one site's address and so one own id. Two records
/// with an odd hash are never linked through that trait, so an odd key is compared only with the even one of
/// its pair.
using Traits = std::array<WideKey, 4>;
/// The first traits name a source. Records that share one of these may differ in any tag.
inline constexpr std::size_t source_traits = 2;

Traits traits_of(const Game& game);

/// Calls `visit` with each key under which a record is found.
template <typename Visit>
void for_each_key(const Copy& copy, const Traits& traits, const Visit& visit) {
  visit(id_key(copy.game.id));
  if (copy.own_id != copy.game.id) visit(alias_key(copy.own_id));
  for (const GameId former : copy.former_ids) visit(alias_key(former));
  for (const WideKey trait : traits) {
    if (trait != 0) visit(trait_key(trait));
  }
}

/// Returns the next id to try for a record, when `taken` belongs to a different game.
GameId spare_id(GameId taken, std::uint64_t digest);

/// Returns an id for a new game: the one that the copy has, or else its own, or else a spare one.
template <typename IsTaken>
GameId free_id(const Copy& copy, const IsTaken& is_taken) {
  if (!is_taken(copy.game.id)) return copy.game.id;
  GameId id = copy.own_id;
  while (is_taken(id)) id = spare_id(id, copy.digest);
  return id;
}

}  // namespace dejaboard::engine
