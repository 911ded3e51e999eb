#pragma once

#include <cstdint>

#include <functional>
#include <memory>
#include <span>
#include <string>

#include <vector>

#include "collection/duplicates/index_file.hpp"

namespace dejaboard::engine {

/// Where a writer finds a record. For one that is not in a segment yet, `slot` is its number in the builder.
struct CopyPlace {
  std::uint32_t segment = 0;
  Slot slot = 0;
};

/// Finds records by their keys among all the segments of a store, in bounded memory. It consists of a few
/// sorted blobs, called runs, that are merged as they grow. A run that turns out to be damaged is made again
/// from its segments. For one thread.
class DuplicateIndex {
 public:
  /// Returns the entries of a segment in any order, all with the segment number 0.
  using EntriesOf = std::function<std::vector<IndexEntry>(std::size_t segment)>;

  /// `segments` names the blobs of all the store's segments, and a segment's number is its position there.
  /// New runs are written to `transaction`, which is one for index blobs.
  DuplicateIndex(Store& store, std::unique_ptr<Transaction> transaction, std::vector<std::string> segments,
                 EntriesOf entries_of);

  /// Indexes the segments that the stored runs lack. Call it before any look-up.
  void add_missing_segments();

  /// `find` returns the record at once. All records until the next `finish_segment` must be of one segment.
  void add(DuplicateKey key, CopyPlace place);
  /// Writes the records that were added as a run for the segment `blob`. `slots` maps the slots that `add`
  /// was given to the final ones.
  void finish_segment(const std::string& blob, std::span<const Slot> slots);
  /// Stores the new runs for the next writer, and deletes those that they replace. Call it at most once.
  void commit();

  /// Starts loading the memory that a look-up of `key` or `key ^ 1` will read.
  void prefetch(DuplicateKey key) const;
  /// A quick filter. It returns false only if neither `key` nor `key ^ 1` is present.
  bool may_have(DuplicateKey key);

  /// Calls `visit` with each place that has the key, until it returns false.
  template <typename Visit>
  void find(DuplicateKey key, const Visit& visit) {
    for (std::uint32_t link = heads_[head_of(key)]; link != 0; link = pending_[link].earlier) {
      if (pending_[link].key == key && !visit(CopyPlace{pending_segment_, pending_[link].slot})) return;
    }
    for (auto run = runs_.rbegin(); run != runs_.rend(); ++run) {
      verify(*run, key);
      const std::span<const IndexEntry> entries = run->file->with_key(key);
      for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
        const std::uint32_t segment = run->segment_of(*entry);
        if (segment != gone && !visit(CopyPlace{segment, slot_in(*entry)})) return;
      }
    }
  }

 private:
  static constexpr std::uint32_t gone = ~0U;
  static constexpr unsigned head_bits = 19;
  static constexpr std::size_t head_of(DuplicateKey key) {
    return (key >> (32 - head_bits) & ~1U) | (key & 1U);
  }

  struct Run {
    std::string blob;
    std::unique_ptr<const IndexFile> file;
    /// The number of each segment that the file covers, or `gone`.
    std::vector<std::uint32_t> segments;
    std::size_t live_entries = 0;
    /// It was written by this object, and is not committed yet.
    bool is_new = false;

    std::uint32_t segment_of(IndexEntry entry) const {
      return segment_in(entry) < segments.size() ? segments[segment_in(entry)] : gone;
    }
  };
  struct Pending {
    DuplicateKey key = 0;
    Slot slot = 0;
    /// The entry before it with the same head, or 0.
    std::uint32_t earlier = 0;
  };

  void verify(Run& run, DuplicateKey key) {
    if (!run.is_new && !run.file->is_valid_for(key)) [[unlikely]]
      rebuild(run);
  }
  void rebuild(Run& run);
  void open_runs(Store& store);
  Run write_run(std::span<const IndexFile::Covered> covered, std::vector<std::uint32_t> segments,
                const IndexFile::Entries& entries);
  Run run_for(std::uint32_t segment, const std::string& blob, std::vector<IndexEntry> entries);
  /// Writes the runs as one, and has their blobs deleted.
  Run merged(std::span<Run> runs);
  void merge_small_runs();

  std::unique_ptr<Transaction> transaction_;
  std::vector<std::string> segments_;
  EntriesOf entries_of_;
  std::vector<bool> covered_;
  /// The oldest first, which is also the largest.
  std::vector<Run> runs_;
  /// Committed runs that are no longer needed.
  std::vector<std::string> obsolete_;
  /// A chained hash table of the keys added since the last `finish_segment`. It is consulted for every game,
  /// and std::unordered_map would cost several cache misses each time.
  std::vector<std::uint32_t> heads_ = std::vector<std::uint32_t>(std::size_t{1} << head_bits);
  std::vector<Pending> pending_{{}};
  std::uint32_t pending_segment_ = 0;
};

}  // namespace dejaboard::engine
