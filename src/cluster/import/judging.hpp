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
  /// Of the judged records, with `truncated` counting those among the duplicates.
  AddedCounts counts;
};

/// Applies the library's rule to the suspects, in the order of import, and judges those that lie in the
/// shards that they are suspects for. The shards from `first_new` on are all of one collection.
Judgement judge(std::span<const Suspect> suspects, const Manifest& manifest, std::uint32_t first_new,
                const OpenShard& open, const Stop& stop);

}  // namespace dejaboard::engine
