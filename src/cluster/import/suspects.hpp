// Narrows the search for duplicates to sets of records that can each be judged without knowing the others.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cluster/shard.hpp"

namespace dejaboard::engine {

/// Returns the shards whose traits must be compared, once the shards from `first_new` on have been added. The
/// ids of all shards must be.
std::vector<std::uint32_t> rivals_of(const Manifest& manifest, std::uint32_t first_new);

/// Returns a set for each key that a new record shares with another. `keys` must have all the rows of each
/// key, odd and even.
std::vector<Suspect> suspects_among(std::vector<KeyRow> keys, std::uint32_t first_new);

/// Links the sets that have one record, or copies of one known game. `suspects` must have all the rows of
/// each of its records. Few links are needed, since most duplicates share all their keys, whose sets then
/// have one name.
std::vector<SetLink> links_among(std::vector<Suspect> suspects, std::uint32_t first_new,
                                 const OpenShard& open);

/// Gives one name to all the sets that are linked, directly or through others.
std::vector<Suspect> join_sets(std::vector<Suspect> suspects, std::span<const SetLink> links);

}  // namespace dejaboard::engine
