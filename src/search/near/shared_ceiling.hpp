#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>
#include <queue>
#include <set>

#include "search/near/model.hpp"

namespace dejaboard::engine {

/// The most that a game may cost and still be among the best that all the threads of a search have found.
/// Each thread keeps its own list, but can drop games by this lower limit.
class SharedCeiling {
 public:
  explicit SharedCeiling(std::size_t keep) : keep_(keep) {}

  Cost get() const { return ceiling_.load(std::memory_order_relaxed); }

  /// Call it at most once for each game.
  void note(Cost cost) {
    if (cost >= get()) return;
    const std::lock_guard lock(mutex_);
    add(cost);
  }
  /// For a game that may come again, with another line. Only its first cost counts.
  void note(Cost cost, GameId game) {
    if (cost >= get()) return;
    const std::lock_guard lock(mutex_);
    if (noted_.insert(game).second) add(cost);
  }

 private:
  void add(Cost cost) {
    lowest_.push(cost);
    if (lowest_.size() > keep_) lowest_.pop();
    if (keep_ > 0 && lowest_.size() == keep_) ceiling_.store(lowest_.top(), std::memory_order_relaxed);
  }

  std::size_t keep_;
  std::atomic<Cost> ceiling_ = ~Cost{0};
  std::mutex mutex_;
  std::priority_queue<Cost> lowest_;
  std::set<GameId> noted_;
};

}  // namespace dejaboard::engine
