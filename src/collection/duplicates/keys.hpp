// The hashes under which a game's duplicates are looked for. docs/library.md defines them.
#pragma once

#include <array>
#include <cstdint>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// The lowest bit divides a key's records into two classes. Both are found with one access to memory.
using DuplicateKey = std::uint32_t;

constexpr DuplicateKey id_key(GameId id) { return static_cast<DuplicateKey>(id.value >> 32U) & ~1U; }
constexpr DuplicateKey alias_key(GameId own_id) { return id_key(own_id) | 1U; }

/// A key with all its bits, which tells billions of records apart. Its two lowest are 0 for an id, and 2 or 3
/// for a trait.
using WideKey = std::uint64_t;

constexpr WideKey wide_key(GameId id) { return id.value & ~WideKey{3}; }
constexpr DuplicateKey trait_key(WideKey trait) {
  return id_key({trait}) | static_cast<DuplicateKey>(trait & 3U);
}

/// What a record may share with a duplicate of another id: its source, its first moves, its players and day.
/// Zero is none. Two records whose key is odd cannot be duplicates on account of it.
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

/// The id for a record whose own belongs to another game.
GameId spare_id(GameId own_id, std::uint64_t digest);

}  // namespace dejaboard::engine
