#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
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

/// The error's message, with the collection that the segment belongs to.
std::string in_collection(const LibraryError& error, const SegmentRow& row);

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
  /// Every stored copy of their games.
  Snapshot all_copies(const std::vector<std::string>& names);
  /// `snapshot` for a process that searches often: it is made anew only when the catalogue has changed.
  std::shared_ptr<const Snapshot> shared_snapshot(const std::vector<std::string>& names = {});
  /// Quick while the catalogue stays as it is.
  bool has_collection(const std::string& name);
  std::vector<CollectionSummary> collections();
  /// Of the named collections, or all of them, without opening any. Throws `UnknownCollection`.
  std::vector<std::string> segment_files(const std::vector<std::string>& names);
  /// Empty for a collection that does not exist.
  SyncState sync_state(const std::string& collection);
  /// Whether SQLite finds no fault and every listed file exists. If not, an unlisted file may be one that it
  /// means.
  bool catalogue_is_sound();
  bool all_exist(const std::vector<std::string>& files) const;
  bool lists(const std::string& file);
  /// Throws `DamagedLibrary` for the first whose file is gone.
  void refuse_if_missing(const std::vector<SegmentRow>& rows);
  /// As `stray_segments` gives them. While a writer is at work, they include those that it is about to name.
  std::vector<std::filesystem::path> strays();
  CatalogueReader& catalogue() { return catalogue_; }

  /// Segments stay mapped between snapshots until their files are gone.
  SegmentPtr open_segment(const SegmentRow& row);
  std::vector<Contender> contenders(const std::vector<SegmentRow>& rows);
  /// The overlaps that these segments would have if the library had no others. With `trusts_replaced`, it
  /// compares only the copies that their stored overlaps call shared, if those are sound.
  std::vector<Overlaps> overlaps_among(const std::vector<SegmentRow>& rows, bool trusts_replaced);

 private:
  struct Listing {
    std::vector<SegmentRow> rows;
    /// They are all that their overlaps speak of.
    bool is_whole = false;
  };
  Listing list(const std::vector<std::string>& names);
  SegmentPtr open_file(const std::string& file);
  /// Gives what `work` makes of a listing, with more tries if a writer has replaced a segment in between.
  template <typename Work>
  auto with_listing(const std::vector<std::string>& names, const Work& work);
  void forget_deleted_segments();
  /// Needs `shared_mutex_`.
  void forget_what_is_outdated();

  std::filesystem::path directory_;
  CatalogueReader catalogue_;
  std::mutex segments_mutex_;
  std::map<std::string, SegmentPtr> segments_;
  std::size_t segments_after_sweep_ = 0;
  std::mutex shared_mutex_;
  std::optional<CatalogueReader::Revision> shared_revision_;
  std::map<std::vector<std::string>, std::shared_ptr<const Snapshot>> shared_;
  /// In lower case.
  std::optional<std::set<std::string>> shared_names_;
};

}  // namespace dejaboard::engine
