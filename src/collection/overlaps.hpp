// Which copy of each game is shown.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "segment/segment.hpp"

namespace dejaboard::engine {

using CollectionId = std::int64_t;

/// What a segment's copies are to the others of their games.
struct Overlaps {
  /// Its own collection has a better copy.
  SlotSet replaced;
  /// Not replaced, and another collection has the game too.
  SlotSet shared;
  /// Shared, and another collection's copy is better.
  SlotSet hidden;

  static constexpr std::array kinds{&Overlaps::replaced, &Overlaps::shared, &Overlaps::hidden};
  bool operator==(const Overlaps&) const = default;
  /// Those that are replaced or hidden.
  SlotSet unshown() const;
  /// With each slot changed to its element of `slots`.
  Overlaps moved_to(std::span<const Slot> slots) const;
};

/// The greater is the better copy. Any number of copies agree on one.
struct Rank {
  Rank(std::uint64_t copy_preference, CollectionId collection, std::uint64_t copy_digest)
      : preference(copy_preference), seniority(-collection), digest(copy_digest) {}
  auto operator<=>(const Rank&) const = default;

  std::uint64_t preference;
  CollectionId seniority;
  std::uint64_t digest;
};

/// Some copies to compare: those of `only`, or the whole segment.
struct CandidateSegment {
  SegmentPtr segment;
  CollectionId collection = 0;
  const SlotSet* only = nullptr;
};

struct RankedCopy {
  Rank rank;
  std::size_t candidate;
  Slot slot;
};

/// Calls `visit` with the copies of each game that has several, the best first.
void for_each_duplicate_group(std::span<const CandidateSegment> candidates,
                              const std::function<void(std::span<const RankedCopy>)>& visit);

/// For each candidate, from the segments alone. A writer keeps the same up to date one copy at a time.
std::vector<Overlaps> compute_overlaps(std::span<const CandidateSegment> candidates);

}  // namespace dejaboard::engine
