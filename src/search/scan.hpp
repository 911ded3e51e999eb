#pragma once

#include <functional>
#include <vector>

#include "search/game_filter.hpp"
#include "search/ranking.hpp"

namespace dejaboard {

/// Some blocks of one segment, for one thread.
struct BlockRun {
  const SnapshotPart& part;
  const SegmentFilter& filter;
  std::size_t first;
  std::size_t end;
};

struct ScanResult {
  std::size_t total = 0;
  BestFound best;
};

/// Shares a snapshot's blocks out among the threads, each with a result of its own for `visit` to
/// add to, and merges those. A small snapshot stays on the calling thread.
ScanResult scan(const Snapshot& snapshot, const GameFilter& filter, std::size_t capacity,
                const std::function<void(const BlockRun&, ScanResult&)>& visit);

/// How many threads a scan may use.
std::size_t scan_threads();

}  // namespace dejaboard
