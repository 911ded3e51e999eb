#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "cluster/outline.hpp"
#include "cluster/rows.hpp"
#include "collection/game_batch.hpp"
#include "segment/builder.hpp"

namespace dejaboard::engine {

/// A segment, with what a data set stores beside it. The keys have the shard number 0.
struct NewShard {
  std::shared_ptr<const Bytes> segment;
  ShardOutline outline;
  /// The own id of each record, and the id that it is stored under if that is another.
  std::vector<KeyRow> id_keys{};
  std::vector<KeyRow> trait_keys{};
  /// The slot of each record, in the order that they were added.
  std::vector<Slot> slots{};
};

/// Gathers records in memory, and makes one shard of them.
class ShardBuilder {
 public:
  std::size_t games() const { return traits_.size(); }
  bool is_full_for(std::size_t count) const { return segment_.is_full_for(count); }

  /// Moves one record out of the batch.
  void add(GameBatch& batch, std::size_t number);
  /// Adds a batch that has been compressed.
  void add_as_block(GameBatch batch);

  /// Leaves the builder empty.
  NewShard finish(std::string_view collection);

 private:
  SegmentBuilder segment_;
  std::vector<Traits> traits_;
};

}  // namespace dejaboard::engine
