#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "segment/format.hpp"

namespace SQLite {
class Database;
}

namespace dejaboard::engine {

using CollectionId = std::int64_t;
using SegmentId = std::int64_t;

struct CollectionRow {
  CollectionId id = 0;
  std::string name;
};

/// What one segment has in common with one collection.
struct Overlap {
  std::string collection_name;
  /// The segment's games that the collection has too.
  SlotSet shared;
  /// Those of them for which the collection's copy is the one to show. For the segment's own
  /// collection, the games that a longer version has replaced.
  SlotSet hidden;
};

struct SegmentRow {
  SegmentId id = 0;
  CollectionId collection = 0;
  std::string file;
  std::size_t games = 0;
  std::size_t bytes = 0;
  std::map<CollectionId, Overlap> overlaps;

  SlotSet superseded() const {
    const auto own = overlaps.find(collection);
    return own == overlaps.end() ? SlotSet() : own->second.hidden;
  }
};

/// What a download remembers between runs.
using SyncState = std::map<std::string, std::string>;

/// One connection to the SQLite file that says what a library holds. For one thread at a time.
class Catalogue {
 public:
  enum class Access : std::uint8_t { read, write };

  /// Read access to a library that does not exist gives an empty one, and creates nothing.
  /// Refuses, untouched, a library from a newer version, and one whose segments have lost their catalogue.
  Catalogue(const std::filesystem::path& library, Access access);
  ~Catalogue();

  static std::filesystem::path path_in(const std::filesystem::path& library) {
    return library / "catalogue.db";
  }
  static std::filesystem::path segments_in(const std::filesystem::path& library) {
    return library / "segments";
  }
  /// Whether it sees what writers commit. It does not when it stands in for a library that has yet to be
  /// created, or when the disk has no room for the file that readers share with writers.
  bool follows_writers() const { return follows_writers_; }

  /// Runs `work` on one consistent state, and keeps all of its changes or none.
  /// SQLite's errors come out as `LibraryError`. Every other method is called from inside one.
  void transact(const std::function<void()>& work);

  /// Changes whenever another connection has committed.
  std::int64_t revision() const;
  /// For `JobStore`.
  SQLite::Database& database() const { return *database_; }

  std::vector<CollectionRow> collections() const;
  /// Names differ by more than ASCII case.
  std::optional<CollectionRow> find_collection(const std::string& name) const;
  /// Oldest first.
  std::vector<SegmentRow> segments(CollectionId collection) const;
  /// Sorted.
  std::vector<std::string> segment_files() const;
  SyncState sync_state(CollectionId collection) const;
  /// What SQLite's own check finds.
  std::vector<std::string> faults() const;

  CollectionId add_collection(const std::string& name);
  void remove_collection(CollectionId collection);
  SegmentId add_segment(const SegmentRow& row);
  void remove_segment(SegmentId segment);
  void set_overlap(SegmentId segment, CollectionId collection, const Overlap& overlap);
  void set_sync_state(CollectionId collection, const SyncState& state);

 private:
  /// Gives the version of its format.
  int open();
  void open_without_writing();
  void prepare_schema(int version);

  std::filesystem::path path_;
  Access access_;
  bool follows_writers_ = true;
  std::unique_ptr<SQLite::Database> database_;
};

}  // namespace dejaboard::engine
