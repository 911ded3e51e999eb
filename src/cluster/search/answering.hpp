// A worker's side of a search.
#pragma once

#include <memory>
#include <span>

#include "cluster/search/messages.hpp"
#include "cluster/shard.hpp"
#include "collection/snapshot.hpp"
#include "search/scanner.hpp"
#include "search/search.hpp"

namespace dejaboard::engine {

/// Works through the shards one at a time, on the calling thread.
Reply answer(const Request& request, const Manifest& manifest, std::span<const std::uint32_t> shards,
             const OpenShard& open, const Kernel& kernel, const Stop& stop);

/// One shard, as a search of `selection` sees it. The manifest must outlive it.
Snapshot snapshot_of(const Manifest& manifest, std::uint32_t number,
                     const std::shared_ptr<const Shard>& shard, const Selection& selection);

std::vector<std::string> names_of(const Selection& collections, const Manifest& manifest);

/// A search of one shard, with a snapshot whose first part is that shard.
struct ShardSearch {
  std::shared_ptr<const Snapshot> snapshot;
  Search search;
};
/// The plan has the hits in the lines of all the shards. The snapshot gets the copies that explain them.
ShardSearch search_shard(Plan plan, const Manifest& manifest, std::uint32_t number, const OpenShard& open,
                         const Selection& selection, const ExecutionOptions& execution, const Stop& stop);

}  // namespace dejaboard::engine
