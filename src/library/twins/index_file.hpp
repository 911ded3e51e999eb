#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>

#include "library/twins/keys.hpp"
#include "platform/mapped_file.hpp"
#include "segment/format.hpp"

namespace dejaboard::engine {

/// From the top: a key, the number of a segment among those of its file, and a slot.
using IndexEntry = std::uint64_t;

constexpr IndexEntry index_entry(TwinKey key, std::size_t segment, Slot slot) {
  return std::uint64_t{key} << 32U | segment << 16U | slot;
}
constexpr TwinKey key_in(IndexEntry entry) { return static_cast<TwinKey>(entry >> 32U); }
constexpr std::size_t segment_in(IndexEntry entry) { return entry >> 16U & 0xffffU; }
constexpr Slot slot_in(IndexEntry entry) { return entry & 0xffffU; }

/// One immutable file of the index of twins: the sorted keys of some segments' records. Opening checks its
/// shape, and it stays within its bytes whatever those are.
class IndexFile {
 public:
  static constexpr std::size_t most_segments = 0xffff;
  static constexpr std::size_t most_entries = std::size_t{1} << 31U;

  struct Covered {
    /// A hash of the name of the segment's file.
    std::uint64_t name = 0;
    std::uint64_t entries = 0;
  };
  /// Gives the next entries in order, and none at the end.
  using Entries = std::function<std::span<const IndexEntry>()>;

  static void write(const std::filesystem::path& path, std::span<const Covered> segments,
                    const Entries& next);
  /// Throws `LibraryError`.
  explicit IndexFile(const std::filesystem::path& path);

  std::span<const Covered> segments() const { return segments_; }
  std::span<const IndexEntry> entries() const { return entries_; }
  /// Reads every byte.
  bool is_sound() const;
  void release_pages() const { bytes_.release_pages(); }

  void expect(TwinKey key) const { __builtin_prefetch(&buckets_[key >> shift_]); }
  /// False for most keys of which it has neither class.
  bool may_have(TwinKey key) const { return (~buckets_[key >> shift_].filter & filter_bits(key)) == 0; }
  std::span<const IndexEntry> with_key(TwinKey key) const;

 private:
  /// The entries whose keys begin with the same bits.
  struct Bucket {
    std::uint32_t first = 0;
    std::uint32_t filter = 0;
  };
  static constexpr std::uint32_t filter_bits(TwinKey key) {
    const std::uint32_t mixed = (key >> 1U) * 0x9e3779b1U;
    return 1U << (mixed >> 27U) | 1U << (mixed >> 22U & 31U) | 1U << (mixed >> 17U & 31U);
  }

  MappedFile bytes_;
  std::span<const IndexEntry> entries_;
  /// With one more that ends the last.
  std::span<const Bucket> buckets_;
  std::span<const Covered> segments_;
  unsigned shift_ = 0;
};

}  // namespace dejaboard::engine
