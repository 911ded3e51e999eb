#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "collection/store.hpp"

namespace dejaboard::engine {

/// Looks up a game's copies in the whole store, including the segments that a snapshot leaves out. It reads
/// the store as it is at the first question, and skips damaged segments. Safe to share between threads.
class OtherCopies {
 public:
  explicit OtherCopies(std::shared_ptr<Store> store) : store_(std::move(store)) {}

  /// Returns the collections that share the game, in any order and perhaps more than once.
  std::vector<std::string> collections_with(GameId id);
  /// Returns the games that have a copy with that alias.
  std::vector<GameId> games_with_alias(GameId id);

 private:
  struct Entry {
    SegmentRow row;
    SegmentPtr segment;
  };
  void open();
  void build_table();

  std::shared_ptr<Store> store_;
  std::once_flag opened_;
  /// The segments that have any overlaps.
  std::vector<Entry> entries_;
  std::size_t copies_ = 0;
  std::atomic<std::size_t> searches_ = 0;
  std::once_flag built_;
  /// Each shared game with the number of its entry. It is built once searching the segments one by one has
  /// cost as much as building it.
  std::vector<std::pair<GameId, std::size_t>> table_;
};

}  // namespace dejaboard::engine
