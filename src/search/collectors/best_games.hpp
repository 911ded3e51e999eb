#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "segment/segment.hpp"

namespace dejaboard::engine {

/// A game that a search found: the plain numbers that rank it, and where it lies.
struct Found {
  /// 0 for an exact match.
  std::uint32_t cost = 0;
  std::uint64_t time = 0;
  GameId id;
  /// The number of the part, among those searched.
  std::uint32_t part = 0;
  Slot slot = 0;

  static Found at(const Segment& segment, std::uint32_t part, Slot slot, std::uint32_t cost = 0) {
    return {cost, segment[format::times][slot], segment.id(slot), part, slot};
  }

  /// Closest, then newest, then by id: an order that owes nothing to threads or segments.
  bool operator<(const Found& other) const {
    return std::tie(cost, other.time, id, part) < std::tie(other.cost, time, other.id, other.part);
  }
  bool operator==(const Found&) const = default;

  void serialize(auto& archive) { archive(cost, time, id, part, slot); }
};

/// Collects the first `capacity` of the games that it is offered, and keeps no more in memory.
class BestGames {
 public:
  explicit BestGames(std::size_t capacity = 0) : capacity_(capacity) {}

  bool wants_any() const { return capacity_ > 0; }

  /// What a game must come before to be kept. Null while any would be.
  const Found* to_beat() const { return wants_any() && kept_.size() == capacity_ ? &kept_.front() : nullptr; }

  void offer(const Found& found);
  /// Offers a block's exact matches.
  void collect(const Segment& segment, std::uint32_t part, std::size_t block, LaneMask lanes);
  void merge(const BestGames& other);

  /// In order, without the first `offset`.
  std::vector<Found> take(std::size_t offset) &&;

  void serialize(auto& archive) { archive(capacity_, kept_); }

 private:
  std::size_t capacity_;
  /// Once full, a heap with the worst in front.
  std::vector<Found> kept_;
};

}  // namespace dejaboard::engine
