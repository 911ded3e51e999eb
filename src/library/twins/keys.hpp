// The hashes under which a game's twins are looked for. docs/library.md defines them.
#pragma once

#include <array>
#include <cstdint>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// The lowest bit divides a key's records into two classes. Both are found with one access to memory.
using TwinKey = std::uint32_t;

constexpr TwinKey id_key(GameId id) { return static_cast<TwinKey>(id.value >> 32U) & ~1U; }
constexpr TwinKey alias_key(GameId own_id) { return id_key(own_id) | 1U; }

/// What a record may share with a twin of another id: its source, its first moves, its players and day. Zero
/// is none. Two records whose key is odd cannot be twins on account of it.
using Traits = std::array<TwinKey, 3>;

Traits traits_of(const Game& game);

/// The id for a record whose own belongs to another game.
GameId spare_id(GameId own_id, std::uint64_t digest);

}  // namespace dejaboard::engine
