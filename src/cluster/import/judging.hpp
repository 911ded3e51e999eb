#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cluster/shard.hpp"
#include "dejaboard/stop.hpp"

namespace dejaboard::engine {

struct Judgement {
  /// About the judged records and their earlier duplicates.
  std::vector<Finding> findings;
  /// For the judged records. Here `truncated` counts the duplicates that are truncated.
  AddedCounts counts;
};

/// Applies `DuplicateRule` to the suspects of the shards from `first_new` on, in the order of import. With
/// each set, `suspects` must have all the sets that it is linked to.
Judgement judge(std::span<const Suspect> suspects, const Manifest& manifest, std::uint32_t first_new,
                const OpenShard& open, const Stop& stop);

}  // namespace dejaboard::engine
