#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "library/catalogue_reader.hpp"
#include "library/directory_lock.hpp"

namespace dejaboard::engine {

/// The store that is a library's directory: a file for each blob, and an SQLite catalogue of the contents.
/// Several processes may share it. A directory that does not exist is an empty store. Segments of an earlier
/// format are listed as unreadable until library/migration has converted them.
class DirectoryStore : public Store {
 public:
  explicit DirectoryStore(std::filesystem::path directory)
      : directory_(directory), catalogue_(std::move(directory)) {}

  Contents contents(const std::vector<std::string>& names) override;
  SyncState sync_state(CollectionId collection) override;
  std::uint64_t revision() override;
  std::vector<std::string> blobs(BlobKind kind) override;
  Blob open(BlobKind kind, const std::string& name) override;
  std::unique_ptr<WriteLock> lock(const std::function<void()>& on_wait) override {
    return lock_directory(on_wait);
  }

  std::unique_ptr<DirectoryLock> lock_directory(const std::function<void()>& on_wait);
  /// Opens the file `PURPOSE.lock`, with which processes take turns. Creates the directory if need be, but
  /// throws `LibraryError` and creates nothing if the catalogue cannot be read.
  File open_lock_file(const std::string& purpose);

  const std::filesystem::path& directory() const { return directory_; }
  std::filesystem::path segment_directory() const { return directory_for(BlobKind::segment, directory_); }
  CatalogueReader& catalogue() { return catalogue_; }

  /// Whether SQLite finds no fault and every listed file exists. If not, a file that is not listed may be one
  /// whose name the catalogue has garbled.
  bool catalogue_is_valid();
  bool all_exist(const std::vector<std::string>& segment_files) const;
  /// Returns the `orphan_segments`. While a writer is at work, they include those that it is about to commit.
  std::vector<std::filesystem::path> orphans();

 private:
  std::filesystem::path directory_;
  CatalogueReader catalogue_;
  std::mutex revision_mutex_;
  std::optional<CatalogueReader::Revision> last_seen_;
  std::uint64_t revision_ = 0;
};

}  // namespace dejaboard::engine
