#pragma once

#include <optional>

#include "search/game_filter.hpp"
#include "search/hit.hpp"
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

/// A compiled query. Immutable, so threads can share it.
class Matcher {
 public:
  virtual ~Matcher() = default;

  /// Counts and offers the games of a run that pass its filter and match.
  virtual void scan(const BlockRun& run, ScanResult& result) const = 0;
  /// Where and how a game matches, if it does. The filter is not asked.
  virtual std::optional<Hit> hit(GamePlace place) const = 0;
};

/// Shares a snapshot's blocks out among the threads, each with a result of its own for the matcher to
/// add to, and merges those. A small snapshot stays on the calling thread.
ScanResult scan(const Snapshot& snapshot, const GameFilter& filter, std::size_t capacity,
                const Matcher& matcher);

/// How many threads a scan may use.
std::size_t scan_threads();

}  // namespace dejaboard
