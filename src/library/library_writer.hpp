#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "library/collection_writer.hpp"
#include "library/library_reader.hpp"
#include "platform/files.hpp"

namespace dejaboard::engine {

/// Throws `InputError` unless `name` can name a collection.
void check_collection_name(const std::string& name);

/// A file to lock, for taking turns among processes. Creates the library's directory if need be, but nothing
/// in a library that cannot be opened.
File open_lock(LibraryReader& library, const std::string& purpose);

/// Clears what a crashed writer left, unless there is no library or a writer is at work.
void clear_leftovers(LibraryReader& library);

/// Creates no library. Throws `UnknownCollection`.
void remove_collection(LibraryReader& library, const std::string& name, const std::function<void()>& on_wait);

/// The right to change a library, held by one thread of one process at a time. Each change becomes
/// visible in one transaction, after its files are on disk, so a crash leaves it whole or absent.
class LibraryWriter {
 public:
  /// Creates the library if need be, waits for any other writer, and clears what a crashed one left.
  explicit LibraryWriter(LibraryReader& library, const std::function<void()>& on_wait = {});

  /// Runs `fill`, then publishes the games that it added together with `state`. If `fill` throws or
  /// returns false, nothing changes. Small segments are merged afterwards.
  AddedCounts append(const std::string& collection, const std::function<bool(CollectionWriter&)>& fill,
                     const SyncState& state = {});

  /// Throws `UnknownCollection`.
  void remove(const std::string& collection);

 private:
  std::vector<SegmentRow> rows_of(const std::string& collection);
  void publish(const std::string& collection, CollectionWriter& writer,
               const std::vector<SegmentRow>& existing, const std::vector<SegmentRow>& replaced,
               const SyncState& state);

  void merge_small_segments(const std::string& collection);
  void delete_files(const std::vector<SegmentRow>& rows);
  void delete_leftovers();

  LibraryReader& library_;
  File lock_;
  std::unique_ptr<Catalogue> catalogue_;
};

}  // namespace dejaboard::engine
