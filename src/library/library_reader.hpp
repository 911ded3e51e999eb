#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "collection/store_reader.hpp"
#include "library/directory_store.hpp"
#include "library/migration/migrator.hpp"

namespace dejaboard::engine {

/// Reads a library directory, as `StoreReader` reads any store. Safe to share between threads. The methods
/// that take a `Stop` first migrate a library of an earlier format, which is the only time that reading
/// waits. `LibraryWriter` changes the library.
class LibraryReader {
 public:
  explicit LibraryReader(std::filesystem::path directory, ProgressListener on_migration = {},
                         std::filesystem::path scratch = {})
      : store_(std::make_shared<DirectoryStore>(std::move(directory))),
        reader_(std::make_shared<StoreReader>(store_)),
        migrator_(store_, reader_, std::move(on_migration), std::move(scratch)) {}

  const std::filesystem::path& directory() const { return store_->directory(); }
  DirectoryStore& store() const { return *store_; }
  /// Returns a reader of the directory as it is, which migrates nothing.
  StoreReader& as_stored() const { return *reader_; }

  /// Throws `LibraryError` if the catalogue is damaged or from a newer version.
  void reject_if_unreadable() const { store_->revision(); }

  /// Returns a reader of the library's games in the current format.
  std::shared_ptr<StoreReader> migrated(const Stop& stop = {}) { return migrator_.readable(stop); }

  Snapshot snapshot(const std::vector<std::string>& names = {}, const Stop& stop = {}) {
    return migrator_.readable(stop)->snapshot(names);
  }
  std::shared_ptr<const Snapshot> shared_snapshot(const std::vector<std::string>& names = {},
                                                  const Stop& stop = {}) {
    return migrator_.readable(stop)->shared_snapshot(names);
  }
  Snapshot all_copies(const std::vector<std::string>& names, const Stop& stop = {}) {
    return migrator_.readable(stop)->all_copies(names);
  }
  std::vector<CollectionSummary> collections(const Stop& stop = {}) {
    return migrator_.readable(stop)->collections();
  }

  bool has_collection(const std::string& name) const { return reader_->has_collection(name); }
  SyncState sync_state(const std::string& collection) const { return reader_->sync_state(collection); }

 private:
  std::shared_ptr<DirectoryStore> store_;
  std::shared_ptr<StoreReader> reader_;
  Migrator migrator_;
};

}  // namespace dejaboard::engine
