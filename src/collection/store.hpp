// Where collections are kept. Snapshots, duplicates, merging and removal are written once, against this
// interface. MemoryStore and the library's DirectoryStore implement it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "collection/overlaps.hpp"

namespace dejaboard::engine {

using SegmentId = std::int64_t;

struct CollectionRow {
  /// The id of a collection until a commit creates it. Real ids rise with the order of creation.
  static constexpr CollectionId new_id = std::numeric_limits<CollectionId>::max();

  CollectionId id = 0;
  std::string name;
  /// A download has stored some of its games, and not yet all.
  bool is_partial = false;
};

/// What a store knows about a segment without opening it.
struct SegmentRow {
  /// Zero until a commit adds the segment.
  SegmentId id = 0;
  CollectionRow collection;
  /// The name of its blob.
  std::string blob;
  std::size_t games = 0;
  std::size_t bytes = 0;
  std::uint32_t format = format::version;
  Overlaps overlaps{};
  /// False if the stored overlaps are damaged or absent. They are then computed from the segments.
  bool has_valid_overlaps = true;
};

/// A segment that a collection lists, but that the store knows it cannot provide.
struct UnreadableSegment {
  SegmentRow row;
  /// An error message that names the segment.
  std::string reason;
};

/// Some collections and their segments, at one moment.
struct Contents {
  /// Sorted by name when they are all of the store's.
  std::vector<CollectionRow> collections{};
  /// Sorted by the id of their collection, then by their own.
  std::vector<SegmentRow> segments{};
  std::vector<UnreadableSegment> unreadable{};
  /// A collection was removed, and the `shared` and `hidden` overlaps of the others still allow for it.
  bool has_stale_overlaps = false;
};

/// What a download remembers between runs, such as the last month that it fetched.
using SyncState = std::map<std::string, std::string>;

enum class BlobKind : std::uint8_t {
  segment,
  /// Part of the index of duplicates. A store may lose these, since writers make them again.
  index,
};

struct Blob {
  /// What error messages call it, such as its path.
  std::string label;
  /// They stay readable after the blob is deleted.
  std::shared_ptr<const Bytes> bytes;
};

/// What a commit changes, besides adding the blobs of its transaction.
struct Change {
  /// A collection to create. Rows name it by `CollectionRow::new_id`.
  std::optional<std::string> new_collection{};
  /// A row without an id adds a segment. Any other replaces the overlaps of its segment.
  std::vector<SegmentRow> saved{};
  std::vector<SegmentId> removed{};
  /// Blobs of the transaction's kind, to delete once the commit is durable.
  std::vector<std::string> obsolete_blobs{};
  /// Keys to set in the sync state of `synced_collection`. Its other keys stay.
  CollectionId synced_collection = 0;
  SyncState sync_state{};
  /// The overlaps are now right for all segments, which clears `Contents::has_stale_overlaps`.
  bool refreshes_overlaps = false;
  /// Runs last inside the commit. If it throws, nothing is committed.
  std::function<void()> before_commit{};
};

/// New blobs of one kind, and the commit that publishes them. Destroying it without a commit deletes them.
class Transaction {
 public:
  virtual ~Transaction() = default;

  /// Starts a blob and returns its name, which the store never uses again.
  virtual std::string create_blob() = 0;
  /// Appends to the blob that was started last.
  virtual void append(std::string_view bytes) = 0;
  /// Returns what has been appended to that blob so far.
  virtual Blob read_back() = 0;
  /// Leaves one of its own blobs out of the commit.
  virtual void discard(const std::string& blob) = 0;
  /// Publishes the blobs and the change together, or neither. Call it at most once.
  virtual void commit(const Change& change) = 0;
};

/// The exclusive right to change a store. For one thread. It must outlive its transactions.
class WriteLock {
 public:
  virtual ~WriteLock() = default;

  virtual std::unique_ptr<Transaction> begin(BlobKind kind) = 0;
  /// Removes a collection with its segments, and sets `Contents::has_stale_overlaps`. This is not part of a
  /// transaction, because it must work when there is no room to write anything.
  virtual void remove_collection(CollectionId collection) = 0;
};

/// Named immutable blobs, and one atomic commit of the collections that they make up. Safe to share between
/// threads. Reading never waits for a writer. Failures throw `LibraryError`.
class Store {
 public:
  virtual ~Store() = default;

  /// Returns those of the named collections that exist, ignoring ASCII case, or all if `names` is empty.
  virtual Contents contents(const std::vector<std::string>& names) = 0;
  virtual SyncState sync_state(CollectionId collection) = 0;
  /// Returns a number that is different after any change to the contents.
  virtual std::uint64_t revision() = 0;

  /// Returns the names of the blobs of a kind, sorted.
  virtual std::vector<std::string> blobs(BlobKind kind) = 0;
  /// Throws `DamagedLibrary` if there is no such blob.
  virtual Blob open(BlobKind kind, const std::string& name) = 0;

  /// Waits for any other writer, calling `on_wait` several times a second. That may throw to give up. The
  /// store must outlive the lock.
  virtual std::unique_ptr<WriteLock> lock(const std::function<void()>& on_wait) = 0;
};

inline std::vector<std::string> blobs_of(const std::vector<SegmentRow>& rows) {
  std::vector<std::string> blobs;
  blobs.reserve(rows.size());
  for (const SegmentRow& row : rows) blobs.push_back(row.blob);
  return blobs;
}

inline bool have_valid_overlaps(const std::vector<SegmentRow>& rows) {
  return std::all_of(rows.begin(), rows.end(), [](const SegmentRow& row) { return row.has_valid_overlaps; });
}

}  // namespace dejaboard::engine
