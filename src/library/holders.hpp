#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "library/catalogue.hpp"

namespace dejaboard::engine {

/// Answers what a snapshot's own parts cannot, about the games that have several copies. It reads the library
/// as it is when first asked, and passes over what is damaged. Safe to share between threads.
class Holders {
 public:
  explicit Holders(std::filesystem::path library) : library_(std::move(library)) {}

  /// The collections that share the game, in any order and perhaps more than once.
  std::vector<std::string> collections_with(GameId id);
  /// The games that have a copy whose own id is this one.
  std::vector<GameId> games_with_alias(GameId id);

 private:
  struct Holder {
    SegmentRow row;
    SegmentPtr segment;
  };
  void open();
  void build_table();

  std::filesystem::path library_;
  std::once_flag opened_;
  std::vector<Holder> holders_;
  std::size_t copies_ = 0;
  std::atomic<std::size_t> searches_ = 0;
  std::once_flag built_;
  /// Shared games with their holders' numbers, for when so many are asked about that sorting them pays.
  std::vector<std::pair<GameId, std::size_t>> table_;
};

}  // namespace dejaboard::engine
