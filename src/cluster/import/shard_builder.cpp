#include "cluster/import/shard_builder.hpp"

#include <string>
#include <utility>

#include "collection/stored_copies.hpp"

namespace dejaboard::engine {

void ShardBuilder::add(GameBatch& batch, std::size_t number) {
  traits_.push_back(batch.traits[number]);
  segment_.add(std::move(batch.copies[number]), batch.records[number]);
}

void ShardBuilder::add_as_block(GameBatch batch) {
  traits_.insert(traits_.end(), batch.traits.begin(), batch.traits.end());
  segment_.add_block(std::move(batch.compressed));
  for (std::size_t number = 0; number < batch.copies.size(); ++number)
    segment_.add_from_block(std::move(batch.copies[number]), number);
}

NewShard ShardBuilder::finish(std::string_view collection) {
  std::string bytes;
  const std::vector<Slot> slots = segment_.write([&](std::string_view more) { bytes += more; }, collection);
  segment_ = {};
  const auto whole = std::make_shared<BytesInMemory>(std::move(bytes));
  const Segment segment("a new segment", whole);
  const StoredCopies copies(segment);

  NewShard shard{.segment = whole, .outline = ShardOutline::of(segment), .slots = slots};
  for (std::size_t number = 0; number < slots.size(); ++number) {
    const Slot slot = slots[number];
    const CopyNumber copy = CopyNumber::of(0, number, slot);
    shard.id_keys.push_back({wide_key(segment.id(slot)), copy});
    for (const GameId alias : copies.aliases(slot)) shard.id_keys.push_back({wide_key(alias), copy});
    for (const WideKey trait : traits_[number]) {
      if (trait == 0) continue;
      shard.trait_keys.push_back({trait, copy});
      shard.outline.has_even_traits |= trait % 2 == 0;
    }
  }
  traits_.clear();
  return shard;
}

}  // namespace dejaboard::engine
