#pragma once

#include <string>
#include <utility>
#include <vector>

#include "platform/files.hpp"
#include "segment/layout.hpp"
#include "segment/record_block.hpp"

namespace dejaboard::engine {

/// Gathers games in memory and lays them out as one segment.
class SegmentBuilder {
 public:
  std::size_t games() const { return entries_.size(); }
  /// Whether `count` more games would pass the format's limit or the builder's share of memory.
  bool is_full_for(std::size_t count) const;
  const Game* find(GameId id) const;
  /// Makes a later `find` quick.
  void expect(GameId id) const;

  /// A game with the id of an earlier one replaces it.
  void add(Game game, Record record);
  /// Adds a compressed `RecordBlock` as it is; `add_from_block` then adds its games.
  void add_block(std::string compressed);
  void add_from_block(Game game, std::size_t record_number);

  void write(const Sink& sink);

 private:
  void add_entry(Game game, std::size_t block, std::size_t record_number);
  void close_open_block();
  std::size_t bucket_of(GameId id) const;

  std::vector<SegmentEntry> entries_;
  /// An open-addressed table of ids, which are hashes already, with one more than their entry's number.
  /// It is asked for every game, and std::unordered_map costs several cache misses each time.
  std::vector<std::pair<GameId, std::uint32_t>> buckets_;
  std::vector<std::string> compressed_blocks_;
  RecordBlock open_block_;
  std::size_t bytes_ = 0;
};

}  // namespace dejaboard::engine
