#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "library/directory_store.hpp"
#include "library/migration/conversion.hpp"

namespace dejaboard::engine {

/// Makes a library of an earlier format readable. It converts the library in place if it can, and otherwise
/// into a temporary store. Safe to share between threads.
class Migrator {
 public:
  /// `reader` is one of `store`. The temporary store is in the directory `scratch`, or in memory if that is
  /// empty.
  Migrator(std::shared_ptr<DirectoryStore> store, std::shared_ptr<StoreReader> reader,
           ProgressListener on_progress, std::filesystem::path scratch)
      : store_(std::move(store)),
        reader_(std::move(reader)),
        on_progress_(std::move(on_progress)),
        scratch_(std::move(scratch)) {}

  /// Returns a reader of the library's games, after converting them if need be. If `stop` throws, no game
  /// has changed, and the next call starts again.
  std::shared_ptr<StoreReader> readable(const Stop& stop);

 private:
  bool has_old_segments();
  std::vector<std::string> listed_files();
  /// Returns false if the library cannot be written. It gives up waiting for the lock, and returns true, once
  /// the library no longer lists `files`.
  bool convert_in_place(const std::vector<std::string>& files, const Stop& stop);
  std::shared_ptr<StoreReader> convert_elsewhere(const Stop& stop);

  std::shared_ptr<DirectoryStore> store_;
  std::shared_ptr<StoreReader> reader_;
  ProgressListener on_progress_;
  std::filesystem::path scratch_;
  /// The library was seen to have segments, all of the current format. It never goes back.
  std::atomic<bool> is_current_ = false;

  /// Guards what follows, and is held during a conversion.
  std::mutex mutex_;
  /// The result of the last attempt, which holds for as long as the library lists the same files.
  std::optional<std::vector<std::string>> files_at_attempt_;
  std::shared_ptr<StoreReader> result_;
};

}  // namespace dejaboard::engine
