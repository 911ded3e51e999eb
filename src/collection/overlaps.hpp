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

/// The slots of a segment whose games have other copies. A search skips the replaced and the hidden ones, and
/// so counts each game once.
struct Overlaps {
  /// Its own collection has a better copy.
  SlotSet replaced;
  /// Not replaced, and another collection has the game too.
  SlotSet shared;
  /// Shared, and another collection's copy is better.
  SlotSet hidden;

  static constexpr std::array kinds{&Overlaps::replaced, &Overlaps::shared, &Overlaps::hidden};
  bool operator==(const Overlaps&) const = default;
  /// Returns the slots that are replaced or hidden.
  SlotSet unshown() const;
  /// Returns the same sets with each slot `s` changed to `slots[s]`.
  Overlaps moved_to(std::span<const Slot> slots) const;
};

/// Orders the copies of a game, and the greatest is shown. A tie in preference goes to the older collection,
/// and then to the digest, so that the order never depends on which copies are compared.
struct Rank {
  Rank(std::uint64_t copy_preference, CollectionId collection, std::uint64_t copy_digest)
      : preference(copy_preference), collection_age(-collection), digest(copy_digest) {}
  auto operator<=>(const Rank&) const = default;

  std::uint64_t preference;
  CollectionId collection_age;
  std::uint64_t digest;
};

/// A segment whose copies are compared with others. If `only` is set, just those slots take part.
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

/// Returns each candidate's overlaps, from the segments alone. `DuplicateRule` keeps the same result up to
/// date one copy at a time.
std::vector<Overlaps> compute_overlaps(std::span<const CandidateSegment> candidates);

}  // namespace dejaboard::engine
