#pragma once

#include <cstdint>
#include <vector>

#include "cluster/manifest.hpp"
#include "cluster/rows.hpp"

namespace dejaboard::engine {

/// The shards whose keys must be compared, once the shards from `first_new` on have been added.
struct Rivals {
  /// The new ones, and the older that may have duplicates of their records.
  std::vector<std::uint32_t> shards;
  /// Whether the keys of traits must be compared, besides those of ids.
  bool need_traits = false;
};

Rivals rivals_of(const Manifest& manifest, std::uint32_t first_new);

/// Returns the new records that share a key with an earlier one, and those earlier ones. `keys` must have all
/// the rows of each key, odd and even.
std::vector<Suspect> suspects_among(std::vector<KeyRow> keys, std::uint32_t first_new);

}  // namespace dejaboard::engine
