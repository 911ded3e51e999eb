#include "collection/memory_store.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "base/text.hpp"
#include "dejaboard/error.hpp"

namespace dejaboard::engine {
namespace {

class HeapBuffer : public BlobBuffer {
 public:
  void append(std::string_view bytes) override {
    if (shared_) text_ = std::exchange(shared_, nullptr)->view();
    text_ += bytes;
  }

  std::shared_ptr<const Bytes> bytes() override {
    if (!shared_) {
      text_.shrink_to_fit();
      shared_ = std::make_shared<BytesInMemory>(std::exchange(text_, {}));
    }
    return shared_;
  }

 private:
  /// The bytes are in one of these two.
  std::string text_;
  std::shared_ptr<const Bytes> shared_;
};

template <typename Test>
void erase_segments_if(Contents& contents, const Test& test) {
  std::erase_if(contents.segments, test);
  std::erase_if(contents.unreadable, [&](const UnreadableSegment& segment) { return test(segment.row); });
}

}  // namespace

class MemoryStore::Draft : public Transaction {
 public:
  Draft(MemoryStore& store, BlobKind kind) : store_(store), kind_(kind) {}

  std::string create_blob() override {
    close_blob();
    buffer_ = store_.make_buffer_();
    name_ = store_.make_name_(kind_);
    return name_;
  }

  void append(std::string_view bytes) override { buffer_->append(bytes); }
  Blob read_back() override { return {name_, buffer_->bytes()}; }

  void discard(const std::string& blob) override {
    close_blob();
    blobs_.erase(blob);
  }

  void commit(const Change& change) override {
    close_blob();
    if (change.before_commit) change.before_commit();
    store_.apply(kind_, std::move(blobs_), change);
  }

 private:
  void close_blob() {
    if (buffer_) blobs_[name_] = read_back();
    buffer_.reset();
  }

  MemoryStore& store_;
  BlobKind kind_;
  Blobs blobs_;
  /// Of the blob that is being written.
  std::string name_;
  std::unique_ptr<BlobBuffer> buffer_;
};

class MemoryStore::Lock : public WriteLock {
 public:
  Lock(MemoryStore& store, const std::function<void()>& on_wait) : store_(store) {
    while (!try_to_take()) {
      if (on_wait) on_wait();
    }
  }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;

  ~Lock() override {
    const std::scoped_lock guard(store_.mutex_);
    store_.is_locked_ = false;
    store_.unlocked_.notify_one();
  }

  std::unique_ptr<Transaction> begin(BlobKind kind) override { return std::make_unique<Draft>(store_, kind); }
  void remove_collection(CollectionId collection) override { store_.remove_collection(collection); }

 private:
  bool try_to_take() {
    constexpr std::chrono::milliseconds longest_wait(20);
    std::unique_lock guard(store_.mutex_);
    store_.unlocked_.wait_for(guard, longest_wait, [&] { return !store_.is_locked_; });
    return !std::exchange(store_.is_locked_, true);
  }

  MemoryStore& store_;
};

MemoryStore::MemoryStore() : MemoryStore([] { return std::make_unique<HeapBuffer>(); }) {}

MemoryStore::MakeName MemoryStore::numbered_names() {
  return [count = std::uint64_t{0}](BlobKind /*kind*/) mutable {
    return fmt::format("temporary-{:08}", ++count);
  };
}

MemoryStore::Catalogue MemoryStore::catalogue() {
  const std::scoped_lock guard(mutex_);
  return catalogue_;
}

void MemoryStore::restore(Catalogue catalogue, std::map<BlobKind, Blobs> blobs) {
  const std::scoped_lock guard(mutex_);
  catalogue_ = std::move(catalogue);
  blobs_ = std::move(blobs);
  ++revision_;
}

void MemoryStore::set_partial(const std::string& collection, bool is_partial) {
  const std::scoped_lock guard(mutex_);
  for (CollectionRow& row : catalogue_.contents.collections) {
    if (to_lower(row.name) == to_lower(collection)) row.is_partial = is_partial;
  }
  ++revision_;
}

void MemoryStore::copy_from(Store& source, Contents contents) {
  const std::scoped_lock guard(mutex_);
  catalogue_.contents = std::move(contents);
  for (const CollectionRow& collection : catalogue_.contents.collections)
    catalogue_.last_id = std::max(catalogue_.last_id, collection.id);
  for (const UnreadableSegment& segment : catalogue_.contents.unreadable)
    catalogue_.last_id = std::max(catalogue_.last_id, segment.row.id);
  for (const SegmentRow& row : catalogue_.contents.segments) {
    catalogue_.last_id = std::max(catalogue_.last_id, row.id);
    blobs_[BlobKind::segment][row.blob] = source.open(BlobKind::segment, row.blob);
  }
  ++revision_;
}

Contents MemoryStore::contents(const std::vector<std::string>& names) {
  Contents chosen = [&] {
    const std::scoped_lock guard(mutex_);
    return catalogue_.contents;
  }();
  if (names.empty()) return chosen;
  std::set<std::string> wanted;
  for (const std::string& name : names) wanted.insert(to_lower(name));
  const auto is_unwanted = [&](const CollectionRow& row) { return !wanted.contains(to_lower(row.name)); };
  std::erase_if(chosen.collections, is_unwanted);
  erase_segments_if(chosen, [&](const SegmentRow& row) { return is_unwanted(row.collection); });
  return chosen;
}

SyncState MemoryStore::sync_state(CollectionId collection) {
  const std::scoped_lock guard(mutex_);
  const auto found = catalogue_.sync_states.find(collection);
  return found != catalogue_.sync_states.end() ? found->second : SyncState();
}

std::uint64_t MemoryStore::revision() {
  const std::scoped_lock guard(mutex_);
  return revision_;
}

std::vector<std::string> MemoryStore::blobs(BlobKind kind) {
  const std::scoped_lock guard(mutex_);
  std::vector<std::string> names;
  for (const auto& [name, blob] : blobs_[kind]) names.push_back(name);
  return names;
}

Blob MemoryStore::open(BlobKind kind, const std::string& name) {
  const std::scoped_lock guard(mutex_);
  const auto found = blobs_[kind].find(name);
  if (found == blobs_[kind].end()) throw DamagedLibrary(name + " is missing");
  return found->second;
}

std::unique_ptr<WriteLock> MemoryStore::lock(const std::function<void()>& on_wait) {
  return std::make_unique<Lock>(*this, on_wait);
}

void MemoryStore::apply(BlobKind kind, Blobs added, const Change& change) {
  const std::scoped_lock guard(mutex_);
  // The change is made on a copy, so that running out of memory leaves the contents as they were.
  Contents next = catalogue_.contents;
  const CollectionId created = ++catalogue_.last_id;
  const auto real_id = [&](CollectionId id) { return id == CollectionRow::new_id ? created : id; };
  if (change.new_collection) next.collections.push_back({created, *change.new_collection});
  std::sort(
      next.collections.begin(), next.collections.end(),
      [](const CollectionRow& a, const CollectionRow& b) { return to_lower(a.name) < to_lower(b.name); });

  std::set<SegmentId> superseded(change.removed.begin(), change.removed.end());
  for (const SegmentRow& row : change.saved) superseded.insert(row.id);
  erase_segments_if(next, [&](const SegmentRow& row) { return superseded.contains(row.id); });
  for (SegmentRow row : change.saved) {
    if (row.id == 0) row.id = ++catalogue_.last_id;
    row.collection.id = real_id(row.collection.id);
    row.has_valid_overlaps = true;
    next.segments.push_back(std::move(row));
  }
  std::sort(next.segments.begin(), next.segments.end(), [](const SegmentRow& a, const SegmentRow& b) {
    return std::pair(a.collection.id, a.id) < std::pair(b.collection.id, b.id);
  });
  next.has_stale_overlaps &= !change.refreshes_overlaps;

  for (const auto& [key, value] : change.sync_state)
    catalogue_.sync_states[real_id(change.synced_collection)][key] = value;
  blobs_[kind].merge(added);
  catalogue_.contents = std::move(next);
  for (const std::string& blob : change.obsolete_blobs) blobs_[kind].erase(blob);
  ++revision_;
}

void MemoryStore::remove_collection(CollectionId collection) {
  const std::scoped_lock guard(mutex_);
  const auto is_its_own = [&](const SegmentRow& row) { return row.collection.id == collection; };
  for (const SegmentRow& row : catalogue_.contents.segments) {
    if (is_its_own(row)) blobs_[BlobKind::segment].erase(row.blob);
  }
  erase_segments_if(catalogue_.contents, is_its_own);
  std::erase_if(catalogue_.contents.collections,
                [&](const CollectionRow& row) { return row.id == collection; });
  catalogue_.sync_states.erase(collection);
  catalogue_.contents.has_stale_overlaps = true;
  ++revision_;
}

}  // namespace dejaboard::engine
