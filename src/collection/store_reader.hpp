#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "collection/snapshot.hpp"
#include "collection/store.hpp"
#include "dejaboard/error.hpp"
#include "dejaboard/reports.hpp"

namespace dejaboard::engine {

class UnknownCollection : public InputError {
 public:
  UnknownCollection(const std::string& name, const std::vector<CollectionRow>& known);
};

/// Returns an error message about a segment, with the name of its collection added.
std::string in_collection(std::string_view message, const SegmentRow& row);

/// Reads the collections of a store. Safe to share between threads, and never waits for a writer.
/// Where a method takes `names`, none means all collections, and an unknown one throws `UnknownCollection`.
class StoreReader {
 public:
  explicit StoreReader(std::shared_ptr<Store> store) : store_(std::move(store)) {}

  Store& store() const { return *store_; }
  Contents contents(const std::vector<std::string>& names = {}) const;

  Snapshot snapshot(const std::vector<std::string>& names = {});
  /// Like `snapshot`, but the result is reused until the store changes.
  std::shared_ptr<const Snapshot> shared_snapshot(const std::vector<std::string>& names = {});
  /// Like `snapshot`, but with every stored copy of each game.
  Snapshot all_copies(const std::vector<std::string>& names);

  std::vector<CollectionSummary> collections();
  /// Ignores ASCII case. The names are cached until the store changes.
  bool has_collection(const std::string& name);
  /// Returns an empty state for a collection that does not exist.
  SyncState sync_state(const std::string& collection) const;

  /// Segments stay open between snapshots, until their blobs are deleted.
  SegmentPtr open_segment(const SegmentRow& row);
  /// Returns the overlaps that these segments would have if the store had no others. It is quick where the
  /// stored overlaps are valid, since only the copies that they mark as shared need comparing.
  std::vector<Overlaps> overlaps_among(const std::vector<SegmentRow>& rows);
  /// Opens the segments for `compute_overlaps`.
  std::vector<CandidateSegment> candidates(const std::vector<SegmentRow>& rows);

 private:
  SegmentPtr open_blob(const std::string& blob);
  /// Returns `work(contents)`. It tries again if a writer has replaced a segment since they were listed.
  template <typename Work>
  Snapshot with_contents(const std::vector<std::string>& names, const Work& work);
  /// The caller holds `segments_mutex_`.
  void forget_deleted_segments();
  /// The caller holds `cache_mutex_`.
  void clear_cache_if_outdated();

  std::shared_ptr<Store> store_;

  std::mutex segments_mutex_;
  std::map<std::string, SegmentPtr> segments_;
  std::size_t segments_after_sweep_ = 0;

  std::mutex cache_mutex_;
  std::optional<std::uint64_t> cached_revision_;
  std::map<std::vector<std::string>, std::shared_ptr<const Snapshot>> cached_snapshots_;
  /// In lower case.
  std::optional<std::set<std::string>> cached_names_;
};

}  // namespace dejaboard::engine
