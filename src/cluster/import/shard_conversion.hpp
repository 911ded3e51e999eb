// Brings one shard of an earlier format up to the current one. What differs between the formats is known only
// to library/migration, which opens the old segment.
#pragma once

#include <vector>

#include "cluster/import/shard_builder.hpp"
#include "dejaboard/stop.hpp"

namespace dejaboard::engine {

struct ConvertedShard {
  NewShard shard;
  /// The old findings, with their records' new slots. They suffice for a search, but not for an import: the
  /// duplicates that they point to have their old slots.
  std::vector<Finding> findings;
};

/// Reads every record of the segment again, and returns one shard with all of them in the same order. Each is
/// stored under the id that its game had. Throws `DamagedLibrary` if any checksum is wrong.
ConvertedShard convert_old_shard(const Segment& old, std::vector<Finding> findings, const Stop& stop);

}  // namespace dejaboard::engine
