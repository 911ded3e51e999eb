#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "collection/store.hpp"

namespace SQLite {
class Database;
}

namespace dejaboard::engine {

/// One connection to the SQLite file that says what a library holds. For one thread at a time.
class Catalogue {
 public:
  enum class Access : std::uint8_t { read, write };

  /// Write access creates the tables, or brings them up to this version. Read access changes nothing: a
  /// library that does not exist reads as empty, and older tables are read from an upgraded copy in memory.
  /// Throws `LibraryError` for a library from a newer version, or one whose segments have lost their
  /// catalogue.
  Catalogue(const std::filesystem::path& library, Access access);
  ~Catalogue();

  static std::filesystem::path path_in(const std::filesystem::path& library) {
    return library / "catalogue.db";
  }
  static std::filesystem::path segments_in(const std::filesystem::path& library) {
    return library / "segments";
  }
  /// Whether it sees what writers commit. It does not if it reads from memory, or if it could not create the
  /// file that SQLite's readers share with its writers.
  bool follows_writers() const { return follows_writers_; }

  /// Runs `work` on one consistent state, and keeps all of its changes or none.
  /// SQLite's errors come out as `LibraryError`. Call the methods that read or change rows from inside it.
  void transact(const std::function<void()>& work);

  /// Moves the write-ahead log into the catalogue, so that no commit depends on the log alone. Returns false
  /// if a reader or the disk prevents that. Call it outside a transaction.
  bool checkpoint();

  /// An empty file marks a collection as removed, which takes no room on a full disk. From then on this class
  /// leaves the collection out, until a writer deletes its rows and the mark.
  static std::filesystem::path removal_mark(const std::filesystem::path& library, CollectionId collection);
  const std::vector<CollectionId>& marked_as_removed() const { return removed_; }

  /// Changes whenever another connection has committed.
  std::int64_t revision() const;
  /// For `JobStore`.
  SQLite::Database& database() const { return *database_; }

  std::vector<CollectionRow> collections() const;
  /// Ignores ASCII case.
  std::optional<CollectionRow> find_collection(const std::string& name) const;
  /// Returns those of one collection or of all, sorted by collection id and then by their own.
  std::vector<SegmentRow> segments(std::optional<CollectionId> collection = std::nullopt) const;
  /// Returns the sorted names of all files, including those of collections that are marked as removed.
  std::vector<std::string> segment_files() const;
  /// Returns each `SegmentRow::format` that occurs.
  std::vector<std::uint32_t> segment_formats() const;
  SyncState sync_state(CollectionId collection) const;
  /// Returns what SQLite's own check finds.
  std::vector<std::string> faults() const;

  CollectionId add_collection(const std::string& name);
  void remove_collection(CollectionId collection);
  SegmentId add_segment(const SegmentRow& row);
  void remove_segment(SegmentId segment);
  void set_overlaps(const SegmentRow& row);
  void set_sync_state(CollectionId collection, const SyncState& state);
  void set_partial(const std::string& collection, bool is_partial);

 private:
  /// Returns the version of the tables.
  int open();
  int version() const;
  void open_without_writing();
  void prepare_schema(int found);
  bool is_removed(CollectionId collection) const;

  std::filesystem::path path_;
  Access access_;
  bool follows_writers_ = true;
  std::vector<CollectionId> removed_;
  std::unique_ptr<SQLite::Database> database_;
};

}  // namespace dejaboard::engine
