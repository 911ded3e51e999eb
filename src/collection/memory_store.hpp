#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "collection/store.hpp"

namespace dejaboard::engine {

/// Holds the bytes of one blob while it is written.
class BlobBuffer {
 public:
  virtual ~BlobBuffer() = default;
  virtual void append(std::string_view bytes) = 0;
  /// Returns what has been appended so far.
  virtual std::shared_ptr<const Bytes> bytes() = 0;
};

/// A store that lasts as long as this object.
class MemoryStore : public Store {
 public:
  using MakeBuffer = std::function<std::unique_ptr<BlobBuffer>()>;
  /// Returns a name that no blob has had.
  using MakeName = std::function<std::string(BlobKind)>;
  using Blobs = std::map<std::string, Blob>;

  /// All that the store holds, apart from its blobs.
  struct Catalogue {
    Contents contents{};
    std::map<CollectionId, SyncState> sync_states{};
    /// Collections and segments take their ids from one counter.
    std::int64_t last_id = 0;
  };

  /// Keeps the blobs on the heap.
  MemoryStore();
  /// Keeps the blobs in buffers of the caller's, such as temporary files.
  explicit MemoryStore(MakeBuffer make_buffer) : make_buffer_(std::move(make_buffer)) {}

  /// For a store that its owner saves elsewhere, and whose blobs' names must differ from those saved before.
  void name_blobs_with(MakeName make_name) { make_name_ = std::move(make_name); }
  Catalogue catalogue();
  /// Replaces all that the store holds.
  void restore(Catalogue catalogue, std::map<BlobKind, Blobs> blobs);
  /// Ignores ASCII case.
  void set_partial(const std::string& collection, bool is_partial);

  /// Starts an empty store with all the `contents` of `source`, sharing their blobs.
  void copy_from(Store& source, Contents contents);

  Contents contents(const std::vector<std::string>& names) override;
  SyncState sync_state(CollectionId collection) override;
  std::uint64_t revision() override;
  std::vector<std::string> blobs(BlobKind kind) override;
  Blob open(BlobKind kind, const std::string& name) override;
  std::unique_ptr<WriteLock> lock(const std::function<void()>& on_wait) override;

 private:
  class Lock;
  class Draft;

  static MakeName numbered_names();
  void apply(BlobKind kind, Blobs added, const Change& change);
  void remove_collection(CollectionId collection);

  MakeBuffer make_buffer_;
  /// Only the holder of the write lock calls this.
  MakeName make_name_ = numbered_names();

  /// Guards all that follows.
  std::mutex mutex_;
  Catalogue catalogue_;
  std::map<BlobKind, Blobs> blobs_;
  std::uint64_t revision_ = 0;
  bool is_locked_ = false;
  std::condition_variable unlocked_;
};

}  // namespace dejaboard::engine
