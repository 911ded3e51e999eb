#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "cluster/import/file_range.hpp"
#include "cluster/outline.hpp"
#include "cluster/rows.hpp"
#include "dejaboard/options.hpp"

namespace dejaboard::engine {

/// `keys` has a row for each record's id, and then those of the traits, all with the shard number 0.
using ShardSink = std::function<void(std::string_view segment, const std::vector<KeyRow>& keys,
                                     const ShardOutline& outline)>;

/// Makes segments of every record in the range, one at a time and in memory. Duplicates are found later, so
/// the report counts all as added.
ImportReport make_shards(const std::string& name, const ReadRange& read, FileRange range,
                         const std::string& collection, const ImportOptions& options, const ShardSink& sink);

}  // namespace dejaboard::engine
