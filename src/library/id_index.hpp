#pragma once

#include <optional>
#include <vector>

#include "segment/segment.hpp"

namespace dejaboard::engine {

/// Finds a game id among the segments of one collection, in bounded memory.
class IdIndex {
 public:
  struct Place {
    std::size_t segment;
    Slot slot;
  };

  /// Segments are numbered in the order added, and a later one wins.
  void add(SegmentPtr segment);
  std::optional<Place> find(GameId id);

 private:
  void build_filter();
  void mark(const Segment& segment);

  std::vector<SegmentPtr> segments_;
  std::size_t games_ = 0;
  std::size_t searches_ = 0;
  /// A Bloom filter over all the segments. A small import never pays for building it.
  std::vector<std::uint64_t> filter_;
};

}  // namespace dejaboard::engine
