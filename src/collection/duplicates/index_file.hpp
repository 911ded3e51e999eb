#pragma once

#include <cstdint>

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "collection/duplicates/keys.hpp"
#include "collection/store.hpp"
#include "segment/format.hpp"
#include "segment/page_verifier.hpp"

namespace dejaboard::engine {

/// From the highest bit down: a key (32 bits), the segment's number within the index file (16), a slot (16).
using IndexEntry = std::uint64_t;

constexpr IndexEntry index_entry(DuplicateKey key, std::size_t segment, Slot slot) {
  return std::uint64_t{key} << 32U | segment << 16U | slot;
}
constexpr DuplicateKey key_in(IndexEntry entry) { return static_cast<DuplicateKey>(entry >> 32U); }
constexpr std::size_t segment_in(IndexEntry entry) { return entry >> 16U & 0xffffU; }
constexpr Slot slot_in(IndexEntry entry) { return entry & 0xffffU; }

/// One immutable blob of the index of duplicates: the sorted keys of some segments' records. Opening checks
/// its shape, and each page has a checksum of its own. No damage can make a method read outside its bytes.
/// For one thread.
class IndexFile {
 public:
  static constexpr std::size_t most_segments = 0xffff;
  static constexpr std::size_t most_entries = std::size_t{1} << 31U;

  struct Covered {
    /// A hash of the name of the segment's blob.
    std::uint64_t name = 0;
    std::uint64_t entries = 0;
  };
  /// Returns the next entries in sorted order, or an empty span at the end.
  using Entries = std::function<std::span<const IndexEntry>()>;

  /// Appends a whole index file to the blob that `transaction` has just started.
  static void write(Transaction& transaction, std::span<const Covered> segments, const Entries& next);
  /// Throws `DamagedLibrary`.
  explicit IndexFile(const Blob& blob);
  /// Whether the blob is an undamaged index of an earlier release. The next writer replaces it.
  static bool is_outdated(const Blob& blob);

  std::span<const Covered> segments() const { return segments_; }
  std::span<const IndexEntry> entries() const { return entries_; }
  /// Returns whether all the checksums are right.
  bool is_valid() const;
  /// Verifies the pages that a look-up of `key` or `key ^ 1` reads, unless that has been done.
  bool is_valid_for(DuplicateKey key) const;
  void release_pages() const { bytes_->release_pages(); }

  void prefetch(DuplicateKey key) const { __builtin_prefetch(&buckets_[key >> shift_]); }
  /// A quick filter. It returns false only if neither `key` nor `key ^ 1` is present.
  bool may_have(DuplicateKey key) const { return (~buckets_[key >> shift_].filter & filter_bits(key)) == 0; }
  std::span<const IndexEntry> with_key(DuplicateKey key) const;

 private:
  /// The entries whose keys begin with the same bits.
  struct Bucket {
    std::uint32_t first = 0;
    std::uint32_t filter = 0;
  };
  static constexpr std::uint32_t filter_bits(DuplicateKey key) {
    const std::uint32_t mixed = (key >> 1U) * 0x9e3779b1U;
    return 1U << (mixed >> 27U) | 1U << (mixed >> 22U & 31U) | 1U << (mixed >> 17U & 31U);
  }

  bool are_valid(std::span<const std::byte> bytes) const;
  std::span<const IndexEntry> bucket_of(DuplicateKey key) const;

  std::shared_ptr<const Bytes> bytes_;
  /// The entries and the buckets, which are verified in pages.
  std::string_view paged_;
  std::optional<PageVerifier> pages_;
  std::span<const IndexEntry> entries_;
  /// There is one extra at the end, whose `first` is the number of entries.
  std::span<const Bucket> buckets_;
  std::span<const Covered> segments_;
  unsigned shift_ = 0;
};

}  // namespace dejaboard::engine
