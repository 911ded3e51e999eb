#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "library/twins/index_file.hpp"
#include "platform/files.hpp"

namespace dejaboard::engine {

/// Where a writer finds a record. The slot of one that is in no segment yet is its number among those.
struct CopyPlace {
  std::uint32_t segment = 0;
  Slot slot = 0;
};

/// Finds records by their keys among all the segments of a library, in bounded memory. It is a few files that
/// are merged as they grow, and that can be made again from the segments. For one thread.
class TwinIndex {
 public:
  static std::filesystem::path directory_in(const std::filesystem::path& library) {
    return library / "index";
  }
  /// What is wrong with a library's index files.
  static std::vector<std::string> faults(const std::filesystem::path& library);

  /// Segments are numbered by their place in `files`. A passing index starts empty and is never kept.
  TwinIndex(std::filesystem::path directory, const std::vector<std::string>& files, Lifetime lifetime);
  TwinIndex(const TwinIndex&) = delete;
  TwinIndex& operator=(const TwinIndex&) = delete;
  ~TwinIndex();

  /// Whether it had the segment when it was opened.
  bool covers(std::size_t segment) const { return covered_[segment]; }

  /// The record is found at once, and its segment is the one that `seal` is told of next.
  void add(TwinKey key, CopyPlace place);
  /// Files what was added. `slots` has the final slot for each one that `add` was given, or is empty if those
  /// are final.
  void seal(const std::string& file, std::span<const Slot> slots);
  /// Leaves the files for the next writer, and deletes those that they replace.
  void keep();

  /// Makes a later look at either class of the key quick.
  void expect(TwinKey key) const;
  /// False for most keys of which there is neither class.
  bool may_have(TwinKey key) const;

  /// Calls `visit` with the places under the key, the latest first, for as long as it gives true.
  template <typename Visit>
  void find(TwinKey key, const Visit& visit) const {
    for (std::uint32_t link = heads_[head_of(key)]; link != 0; link = pending_[link].earlier) {
      if (pending_[link].key == key && !visit(CopyPlace{pending_segment_, pending_[link].slot})) return;
    }
    for (auto run = runs_.rbegin(); run != runs_.rend(); ++run) {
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
  static constexpr std::size_t head_of(TwinKey key) { return (key >> (32 - head_bits) & ~1U) | (key & 1U); }

  struct Run {
    std::filesystem::path path;
    std::unique_ptr<const IndexFile> file;
    /// The number of each segment that the file covers, or `gone`.
    std::vector<std::uint32_t> segments;
    std::size_t live_entries = 0;
    /// It has taken entries from a damaged file, and is not kept.
    bool is_tainted = false;

    std::uint32_t segment_of(IndexEntry entry) const {
      return segment_in(entry) < segments.size() ? segments[segment_in(entry)] : gone;
    }
  };
  struct Pending {
    TwinKey key = 0;
    Slot slot = 0;
    /// The entry before it with the same head, or 0.
    std::uint32_t earlier = 0;
  };

  void open_runs(const std::vector<std::string>& files);
  Run write_run(std::span<const IndexFile::Covered> covered, std::vector<std::uint32_t> segments,
                const IndexFile::Entries& entries);
  void merge_runs(std::size_t first, std::size_t end);
  void merge_small_runs();

  std::filesystem::path directory_;
  Lifetime lifetime_;
  std::vector<bool> covered_;
  /// The oldest first, which is also the largest.
  std::vector<Run> runs_;
  std::vector<std::filesystem::path> outdated_;
  std::vector<std::filesystem::path> temporary_;
  /// A chained table, since it is asked for every game and std::unordered_map costs several cache misses each
  /// time.
  std::vector<std::uint32_t> heads_ = std::vector<std::uint32_t>(std::size_t{1} << head_bits);
  std::vector<Pending> pending_{{}};
  std::uint32_t pending_segment_ = 0;
};

}  // namespace dejaboard::engine
