#include "segment/motif_indexes.hpp"

#include <fmt/core.h>
#include <xxhash.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace dejaboard::engine {
namespace {

/// An index that has been stored is quick to load again, so few of those stay in memory.
constexpr std::uint64_t uses_to_keep_stored = 16;
constexpr std::size_t most_in_memory = 256;

std::string index_name(std::uint64_t condition) { return fmt::format("{:016x}", condition); }

}  // namespace

void MotifIndex::record(std::size_t block, Lanes lanes) {
  if ((lanes.tested & ~masks_[block].load(std::memory_order_relaxed)) == 0) return;
  // A reader that sees a lane as tested must also see its outcome.
  masks_[blocks() + block] |= lanes.found & lanes.tested;
  masks_[block] |= lanes.tested;
  if (!has_changed_.load(std::memory_order_relaxed)) has_changed_ = true;
}

std::string MotifIndex::to_bytes(std::uint64_t stamp) const {
  std::vector<LaneMask> masks(masks_.size());
  for (std::size_t block = 0; block < blocks(); ++block) {
    const Lanes lanes = in_block(block);
    masks[block] = lanes.tested;
    masks[blocks() + block] = lanes.found;
  }
  const std::size_t size = masks.size() * sizeof(LaneMask);
  const std::uint64_t checksum = XXH3_64bits_withSeed(masks.data(), size, stamp);
  std::string bytes(sizeof checksum + ZSTD_compressBound(size), '\0');
  std::memcpy(bytes.data(), &checksum, sizeof checksum);
  const std::size_t packed =
      ZSTD_compress(&bytes[sizeof checksum], ZSTD_compressBound(size), masks.data(), size, 1);
  bytes.resize(ZSTD_isError(packed) != 0 ? 0 : sizeof checksum + packed);
  return bytes;
}

void MotifIndex::load(std::string_view bytes, std::uint64_t stamp) {
  std::uint64_t checksum = 0;
  if (bytes.size() <= sizeof checksum) return;
  std::memcpy(&checksum, bytes.data(), sizeof checksum);
  bytes.remove_prefix(sizeof checksum);
  std::vector<LaneMask> masks(masks_.size());
  const std::size_t size = masks.size() * sizeof(LaneMask);
  if (ZSTD_decompress(masks.data(), size, bytes.data(), bytes.size()) != size ||
      XXH3_64bits_withSeed(masks.data(), size, stamp) != checksum)
    return;
  for (std::size_t i = 0; i < masks.size(); ++i) masks_[i].store(masks[i], std::memory_order_relaxed);
}

std::shared_ptr<MotifIndex> MotifIndexes::of(MotifKey key) {
  const std::scoped_lock lock(mutex_);
  Entry& entry = entries_[key.condition];
  if (!entry.index) {
    const std::array valid_for{key.condition, key.build, identity_};
    entry.stamp = XXH3_64bits(valid_for.data(), sizeof valid_for);
    entry.index = std::make_shared<MotifIndex>((games_ + block_lanes - 1) / block_lanes);
    if (are_worth_storing()) {
      const std::string stored = bytes_.read_index(index_name(key.condition));
      entry.index->load(stored, entry.stamp);
      entry.is_stored = !stored.empty();
    }
  }
  entry.last_use = uses_;
  return entry.index;
}

void MotifIndexes::save() {
  const std::scoped_lock lock(mutex_);
  bool was_used = false;
  for (auto& [condition, entry] : entries_) {
    was_used |= entry.last_use == uses_;
    if (entry.index && entry.index->take_changes() && are_worth_storing())
      entry.is_stored = bytes_.write_index(index_name(condition), entry.index->to_bytes(entry.stamp));
  }
  if (!was_used) return;
  ++uses_;
  std::erase_if(entries_, [&](const auto& item) {
    return item.second.is_stored && item.second.last_use + uses_to_keep_stored < uses_;
  });
  while (entries_.size() > most_in_memory) {
    entries_.erase(std::min_element(entries_.begin(), entries_.end(), [](const auto& a, const auto& b) {
      return a.second.last_use < b.second.last_use;
    }));
  }
}

}  // namespace dejaboard::engine
