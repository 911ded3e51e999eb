#pragma once

#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "dejaboard/stop.hpp"
#include "query/query.hpp"
#include "search/memorability.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

/// A game that a search found: the plain numbers that rank it, and where it lies.
struct Found {
  /// The cost of a near miss, or the sort key for an order other than by date.
  std::uint32_t cost = 0;
  /// When the game was played, and its `round_key`. The bits are inverted if the oldest come first.
  std::uint64_t time = 0;
  std::uint32_t round = 0;
  GameId id;
  /// The number of the part, among those searched.
  std::uint32_t part = 0;
  Slot slot = 0;

  static Found at(const Segment& segment, std::uint32_t part, Slot slot, std::uint32_t cost = 0) {
    return {
        cost, segment.at(format::times, slot), segment.at(format::round_keys, slot), segment.id(slot), part,
        slot};
  }

  /// Lowest cost first, then newest, then the later round, then by id. The order does not depend on threads
  /// or segments.
  bool operator<(const Found& other) const {
    return std::tie(cost, other.time, other.round, id, part) <
           std::tie(other.cost, time, round, other.id, other.part);
  }
  bool operator==(const Found&) const = default;

  void serialize(auto& archive) { archive(cost, time, round, id, part, slot); }
};

/// Keeps the best `capacity` of the games that it is offered.
class BestGames {
 public:
  explicit BestGames(std::size_t capacity = 0, Order order = Order::newest)
      : capacity_(capacity), order_(order) {}

  bool wants_any() const { return capacity_ > 0; }

  /// The worst game kept, which a new one must beat. Null until the collection is full.
  const Found* to_beat() const { return wants_any() && kept_.size() == capacity_ ? &kept_.front() : nullptr; }

  void offer(const Found& found);
  /// Offers a block's exact matches.
  void collect(const Segment& segment, std::uint32_t part, std::size_t block, LaneMask lanes);
  /// Ends a scan by offering the games that `collect` has kept waiting. Their segments must still be open.
  void offer_waiting();
  void merge(const BestGames& other);

  /// Returns the games in order, without the first `offset`.
  std::vector<Found> take(std::size_t offset, const Stop& stop = {}) &&;

  void serialize(auto& archive) { archive(capacity_, order_, kept_); }

 private:
  /// A `Found` without its round and id. Where pages are fetched, reading those for each game that is among
  /// the best for a while would cost more than the rest of the search.
  struct Waiting {
    Found found;
    const Segment* segment;
  };

  /// Drops the waiting games that cannot be among the best, whatever has not been read of them.
  void thin_out_waiting();

  std::size_t capacity_;
  Order order_;
  /// Once full, a heap with the worst in front.
  std::vector<Found> kept_;
  std::vector<Waiting> waiting_;
  std::size_t waiting_after_thinning_ = 0;
  /// As many waiting games as the capacity are at least as good as this.
  std::optional<Found> waiting_to_beat_;
  /// For `Order::memorable`: the costs of the last segment collected from, and its serial number.
  std::optional<Memorability> memorability_;
  std::uint64_t memorability_serial_ = 0;
};

}  // namespace dejaboard::engine
