#include "collection/stored_records.hpp"

#include <xxhash.h>

#include <algorithm>

namespace dejaboard::engine {
namespace {

std::uint64_t hash_of_all_steps(std::span<const Step> steps) {
  return XXH3_64bits(steps.data(), steps.size_bytes());
}

}  // namespace

void StoredRecords::load() const {
  if (is_loaded_) return;
  const std::scoped_lock lock(loading_);
  if (is_loaded_) return;
  for (const SegmentRow& row : rows_) {
    const SegmentPtr segment = reader_.open_segment(row);
    for (Slot slot = 0; slot < segment->games(); ++slot) {
      digests_.push_back(segment->digest(slot));
      move_hashes_.push_back(hash_of_all_steps(segment->steps(slot)));
    }
    segment->release_pages();
  }
  std::sort(digests_.begin(), digests_.end());
  std::sort(move_hashes_.begin(), move_hashes_.end());
  is_loaded_ = true;
}

bool StoredRecords::has_digest(std::uint64_t digest) const {
  load();
  return std::binary_search(digests_.begin(), digests_.end(), digest);
}

bool StoredRecords::has_moves(std::span<const Step> steps) const {
  load();
  return std::binary_search(move_hashes_.begin(), move_hashes_.end(), hash_of_all_steps(steps));
}

}  // namespace dejaboard::engine
