#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "collection/store_reader.hpp"

namespace dejaboard::engine {

/// The records that a collection had when a change to it began. It reads them only when first asked. Safe to
/// share between threads.
class StoredRecords {
 public:
  /// `rows` are the collection's segments. `reader` must outlive this.
  StoredRecords(StoreReader& reader, std::vector<SegmentRow> rows)
      : reader_(reader), rows_(std::move(rows)) {}

  bool empty() const { return rows_.empty(); }
  /// See `Copy::digest`.
  bool has_digest(std::uint64_t digest) const;
  bool has_moves(std::span<const Step> steps) const;

 private:
  void load() const;

  StoreReader& reader_;
  std::vector<SegmentRow> rows_;
  mutable std::mutex loading_;
  mutable std::atomic<bool> is_loaded_ = false;
  /// Both are sorted.
  mutable std::vector<std::uint64_t> digests_;
  mutable std::vector<std::uint64_t> move_hashes_;
};

}  // namespace dejaboard::engine
