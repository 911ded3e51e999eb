#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "collection/collection_writer.hpp"
#include "collection/new_segment.hpp"
#include "collection/store_reader.hpp"
#include "dejaboard/reports.hpp"
#include "dejaboard/stop.hpp"

namespace dejaboard::engine {

/// Throws `InputError` unless `name` can name a collection.
void check_collection_name(const std::string& name);

/// Returns a function for `Store::lock` that tells `listener`, if there is one, why it must wait.
std::function<void()> waiting_for_writer(ProgressListener listener);

/// Adds games to the writer. It returns false if they are not to be published after all.
using AddGames = std::function<bool(CollectionWriter&)>;

/// Changes the collections of a store, whose write lock it holds. For one thread. Each change is one commit,
/// so readers see all of it or none.
class StoreWriter {
 public:
  /// Waits for any other writer. `reader` must outlive this.
  explicit StoreWriter(StoreReader& reader, const ProgressListener& on_wait = {})
      : StoreWriter(reader, reader.store().lock(waiting_for_writer(on_wait))) {}
  /// For a caller that has already locked the reader's store.
  StoreWriter(StoreReader& reader, std::shared_ptr<WriteLock> lock)
      : reader_(reader), lock_(std::move(lock)) {}

  /// Runs `add_games`, and publishes its games together with `state`. Creates the collection if need be, and
  /// merges its small segments afterwards. `before_commit` runs inside the commit. If either function throws,
  /// no game changes. The caller checks the name.
  AddedCounts append(const std::string& collection, const AddGames& add_games, const SyncState& state = {},
                     const std::function<void(const AddedCounts&)>& before_commit = {});

  /// Works even if the store is full. Throws `UnknownCollection`.
  void remove(const std::string& collection);

  /// Works out again, from the segments alone, which records are one game, their overlaps and the index.
  RepairReport repair();

  /// Starts a transaction for `replace_segments`.
  std::unique_ptr<Transaction> begin() { return lock_->begin(BlobKind::segment); }
  /// Commits `added`, which `transaction` has written, in place of `removed`. It regroups all the store's
  /// records in the same commit, and computes their overlaps again. The overlaps of `added` say which copies
  /// were shown until now.
  RepairReport replace_segments(Transaction& transaction, std::vector<SegmentRow> removed,
                                std::vector<NewSegment> added, const Stop& stop = {});

 private:
  /// Returns the contents, after recomputing the overlaps if they are stale or damaged.
  Contents contents_with_right_overlaps();
  /// Returns all the segments that the store will have after such an exchange, in its order.
  std::vector<NewSegment> segments_after(const std::vector<SegmentRow>& removed,
                                         std::vector<NewSegment> added);
  /// Returns the change that makes that exchange, and computes all overlaps again.
  Change exchanging(const std::vector<SegmentRow>& removed, std::vector<NewSegment> added);
  DuplicateIndex open_index(std::vector<SegmentRow> rows);
  void merge_small_segments(const std::string& collection);

  StoreReader& reader_;
  std::shared_ptr<WriteLock> lock_;
};

}  // namespace dejaboard::engine
