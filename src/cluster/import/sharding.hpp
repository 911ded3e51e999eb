#pragma once

#include <functional>
#include <string>

#include "cluster/import/file_range.hpp"
#include "cluster/import/shard_builder.hpp"
#include "dejaboard/options.hpp"

namespace dejaboard::engine {

using ShardSink = std::function<void(const NewShard& shard)>;

/// Makes segments of every record in the range, one at a time and in memory. Duplicates are found later, so
/// the report counts all as added.
ImportReport make_shards(const std::string& name, const ReadRange& read, FileRange range,
                         const std::string& collection, const ImportOptions& options, const ShardSink& sink);

}  // namespace dejaboard::engine
