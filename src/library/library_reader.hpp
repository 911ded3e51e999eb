#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "dejaboard/error.hpp"
#include "dejaboard/reports.hpp"
#include "library/catalogue_reader.hpp"
#include "library/snapshot.hpp"

namespace dejaboard::engine {

class UnknownCollection : public InputError {
 public:
  UnknownCollection(const std::string& name, const std::vector<CollectionRow>& known);
};

/// Maps a segment's file. Throws `LibraryError`.
SegmentPtr map_segment(const std::filesystem::path& path, Segment::Need need = Segment::Need::whole);

/// Reads a library directory. Safe to share between threads; never waits for a writer.
/// A directory that does not exist is an empty library. `LibraryWriter` changes it.
class LibraryReader {
 public:
  explicit LibraryReader(std::filesystem::path directory)
      : directory_(directory), catalogue_(std::move(directory)) {}

  const std::filesystem::path& directory() const { return directory_; }
  std::filesystem::path segment_directory() const { return Catalogue::segments_in(directory_); }

  /// Throws `LibraryError` if the catalogue is damaged or from a newer version.
  void refuse_if_unreadable();

  /// The named collections, or all of them. Throws `UnknownCollection`.
  Snapshot snapshot(const std::vector<std::string>& names = {});
  /// The same for a process that searches often: it is made anew only when the catalogue has changed.
  std::shared_ptr<const Snapshot> shared_snapshot(const std::vector<std::string>& names = {});
  std::vector<CollectionSummary> collections();
  /// Of the named collections, or all of them, without opening any. Throws `UnknownCollection`.
  std::vector<std::string> segment_files(const std::vector<std::string>& names);
  /// Empty for a collection that does not exist.
  SyncState sync_state(const std::string& collection);
  /// Reads every byte.
  CheckReport check();
  /// Whether SQLite finds no fault and every listed file exists. If not, an unlisted file may be no leftover.
  bool catalogue_is_sound();
  bool all_exist(const std::vector<std::string>& files) const;

  /// Segments stay mapped between snapshots until their files are gone.
  SegmentPtr open_segment(const std::string& file);

 private:
  /// The ids of some collections, in order, and their segments with the name of each one's collection.
  struct Listing {
    std::vector<CollectionId> scope;
    std::vector<std::pair<std::string, SegmentRow>> rows;
  };
  Listing list(const std::vector<std::string>& names);
  bool lists(const std::string& file);
  void forget_deleted_segments();

  std::filesystem::path directory_;
  CatalogueReader catalogue_;
  std::mutex segments_mutex_;
  std::map<std::string, SegmentPtr> segments_;
  std::size_t segments_after_sweep_ = 0;
  std::mutex shared_mutex_;
  std::optional<CatalogueReader::Revision> shared_revision_;
  std::map<std::vector<std::string>, std::shared_ptr<const Snapshot>> shared_;
};

}  // namespace dejaboard::engine
