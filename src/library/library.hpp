#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "library/snapshot.hpp"
#include "notation/input_error.hpp"

namespace dejaboard {

class UnknownCollection : public InputError {
 public:
  UnknownCollection(const std::string& name, const std::vector<CollectionRow>& known);
};

struct CollectionSummary {
  std::string name;
  std::size_t games = 0;
  std::size_t bytes = 0;
  std::size_t segments = 0;
};

struct CheckReport {
  std::size_t segments = 0;
  std::vector<std::string> faults;
  bool catalogue_is_damaged = false;
  std::set<std::string> damaged_collections;
};

/// Reads a library directory. Safe to share between threads; never waits for a writer.
/// A directory that does not exist is an empty library. `LibraryWriter` changes it.
class Library {
 public:
  explicit Library(std::filesystem::path directory) : directory_(std::move(directory)) {}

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
  void read(const std::function<void(const Catalogue&)>& work);
  std::vector<std::pair<std::string, SegmentRow>> rows_of(const std::vector<std::string>& names,
                                                          std::vector<CollectionId>& scope);
  bool lists(const std::string& file);
  void forget_deleted_segments();

  std::filesystem::path directory_;
  std::mutex catalogue_mutex_;
  std::unique_ptr<Catalogue> catalogue_;
  std::mutex segments_mutex_;
  std::map<std::string, SegmentPtr> segments_;
  std::size_t segments_after_sweep_ = 0;
  std::mutex shared_mutex_;
  std::optional<std::int64_t> shared_revision_;
  std::map<std::vector<std::string>, std::shared_ptr<const Snapshot>> shared_;
};

}  // namespace dejaboard
