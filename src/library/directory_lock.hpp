#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

#include "library/catalogue.hpp"
#include "platform/files.hpp"

namespace dejaboard::engine {

/// Returns the directory in which a library keeps blobs of that kind.
std::filesystem::path directory_for(BlobKind kind, const std::filesystem::path& library);
const char* extension_for(BlobKind kind);

/// The right to change a library, which one thread of one process holds at a time. A commit syncs its files
/// first and then names them in one transaction of the catalogue, so a crash leaves all of it or none.
class DirectoryLock : public WriteLock {
 public:
  /// Locks `lock_file`, calling `on_wait` while another writer has it, and then deletes what a crashed
  /// writer left unfinished.
  DirectoryLock(std::filesystem::path library, File lock_file, const std::function<void()>& on_wait);

  std::unique_ptr<Transaction> begin(BlobKind kind) override;
  void remove_collection(CollectionId collection) override;

  /// The first call creates the catalogue, or upgrades its tables.
  Catalogue& catalogue();
  /// Deletes the files of the collections that are marked as removed. It needs no room on the disk.
  void delete_removed_files();

 private:
  std::filesystem::path library_;
  File lock_file_;
  std::unique_ptr<Catalogue> catalogue_;
};

}  // namespace dejaboard::engine
