#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "library/overlaps.hpp"

namespace SQLite {
class Database;
}

namespace dejaboard::engine {

using SegmentId = std::int64_t;

struct CollectionRow {
  CollectionId id = 0;
  std::string name;
};

struct SegmentRow {
  SegmentId id = 0;
  CollectionRow collection;
  std::string file;
  std::size_t games = 0;
  std::size_t bytes = 0;
  std::uint32_t format = format::version;
  Overlaps overlaps{};
  /// Overlaps are `unchecked` where format 1 left them without a checksum.
  enum class Proof : std::uint8_t { sound, unchecked, damaged } proof = Proof::sound;
};

inline bool are_proven(const std::vector<SegmentRow>& rows) {
  return std::all_of(rows.begin(), rows.end(),
                     [](const SegmentRow& row) { return row.proof == SegmentRow::Proof::sound; });
}

inline std::vector<std::string> files_of(const std::vector<SegmentRow>& rows) {
  std::vector<std::string> files;
  files.reserve(rows.size());
  for (const SegmentRow& row : rows) files.push_back(row.file);
  return files;
}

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

  /// Empties the write-ahead log into the catalogue, so that no commit rests on the log alone. Gives false if
  /// a reader or the disk keeps it from that. It is called outside a transaction.
  bool checkpoint();

  /// An empty file marks a collection as removed, which takes no room on a full disk. From then on the
  /// collection is left out here, until a writer deletes its rows and the mark.
  static std::filesystem::path removal_mark(const std::filesystem::path& library, CollectionId collection);
  const std::vector<CollectionId>& marked_as_removed() const { return removed_; }

  /// The format of its tables, which a writer has brought up to date.
  int version() const;
  /// Changes whenever another connection has committed.
  std::int64_t revision() const;
  /// For `JobStore`.
  SQLite::Database& database() const { return *database_; }

  std::vector<CollectionRow> collections() const;
  /// Names differ by more than ASCII case.
  std::optional<CollectionRow> find_collection(const std::string& name) const;
  /// Of one collection or of all, the oldest collection's first and its oldest first.
  std::vector<SegmentRow> segments(std::optional<CollectionId> collection = std::nullopt) const;
  /// Sorted. Those of collections that are marked as removed are among them.
  std::vector<std::string> segment_files() const;
  /// For a catalogue of that version: the copies that its overlaps hide in the whole library.
  std::map<SegmentId, SlotSet> hidden_in_format_1() const;
  SyncState sync_state(CollectionId collection) const;
  /// What SQLite's own check finds.
  std::vector<std::string> faults() const;

  CollectionId add_collection(const std::string& name);
  void remove_collection(CollectionId collection);
  SegmentId add_segment(const SegmentRow& row);
  void remove_segment(SegmentId segment);
  void set_overlaps(const SegmentRow& row);
  void set_sync_state(CollectionId collection, const SyncState& state);

 private:
  /// Gives the version of its format.
  int open();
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
