#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "import/importer.hpp"
#include "library/library_reader.hpp"

namespace dejaboard::engine {

/// Runs inside the catalogue's transaction that publishes games. If it throws, they are not published.
using PublishHook = std::function<void(Catalogue&, const AddedCounts&)>;

/// A `StoreWriter` for a library, with what only a directory needs: migration, and orphan segments.
class LibraryWriter {
 public:
  /// Waits for any other writer. `on_wait` is told of that wait and of a migration, and may throw to give up.
  explicit LibraryWriter(LibraryReader& library, ProgressListener on_wait = {});
  /// Returns null if there is no library, or if another writer is at work.
  static std::unique_ptr<LibraryWriter> if_idle(LibraryReader& library);

  /// Like `StoreWriter::append`. It checks the name, creates or migrates the library first, and adopts
  /// orphans afterwards.
  AddedCounts append(const std::string& collection, const AddGames& add_games, const SyncState& state = {},
                     const PublishHook& on_publish = {});
  /// Needs no room on the disk. Throws `UnknownCollection`.
  void remove(const std::string& collection);
  /// Like `StoreWriter::repair`. It migrates the library first.
  RepairReport repair();

  /// Adds the games of the valid segments that the catalogue does not list, and returns how many were new.
  std::size_t adopt_orphans();

 private:
  /// Migrates the library. Throws `DamagedLibrary` if a segment's file is missing or truncated.
  void prepare();

  DirectoryStore& store_;
  StoreReader& reader_;
  ProgressListener on_wait_;
  std::shared_ptr<DirectoryLock> lock_;
  StoreWriter writer_;
};

/// Removes a collection without ever creating a library. Throws `UnknownCollection`.
void remove_collection(LibraryReader& library, const std::string& name, const ProgressListener& on_wait);

/// Is told all that an import or a sync has stored so far, inside each transaction that stores more. It may
/// throw to prevent that.
using StoredListener = std::function<void(Catalogue&, const ImportReport&)>;
/// Returns a hook that calls `on_stored` with the new counts added to `before`. Both must outlive the hook.
PublishHook reporting_to(const StoredListener& on_stored, const ImportReport& before);

/// Adds the inputs' games to a collection of the library. Nothing is visible until all have been read.
ImportReport import_games(LibraryReader& library, const std::string& collection, std::vector<Input> inputs,
                          const ImportOptions& options = {}, const StoredListener& on_stored = {});

}  // namespace dejaboard::engine
