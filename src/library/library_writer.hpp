#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "library/collection_writer.hpp"
#include "library/library_reader.hpp"
#include "library/rewriting.hpp"
#include "platform/files.hpp"

namespace dejaboard::engine {

/// Throws `InputError` unless `name` can name a collection.
void check_collection_name(const std::string& name);

/// A file to lock, for taking turns among processes. Creates the library's directory if need be, but nothing
/// in a library that cannot be opened.
File open_lock(LibraryReader& library, const std::string& purpose);

/// Why a writer's own work has yet to begin.
enum class Delay : std::uint8_t { other_writer, upgrade };
/// Called several times a second, and may throw to give up.
using DelayListener = std::function<void(Delay)>;

/// Is part of the transaction that publishes games. If it throws, they are not published.
using PublishHook = std::function<void(Catalogue&, const AddedCounts&)>;

/// The right to change a library, held by one thread of one process at a time. Each change becomes
/// visible in one transaction, after its files are on disk, so a crash leaves it whole or absent.
class LibraryWriter {
 public:
  /// Waits for any other writer, and clears what a crashed one left unfinished.
  explicit LibraryWriter(LibraryReader& library, DelayListener on_delay = {});
  /// Nothing if there is no library or a writer is at work.
  static std::unique_ptr<LibraryWriter> if_idle(LibraryReader& library);

  /// Runs `fill`, then publishes the games that it added together with `state`. If `fill` throws or
  /// returns false, no game changes. Creates or upgrades the library first, and merges small segments
  /// afterwards.
  AddedCounts append(const std::string& collection, const std::function<bool(CollectionWriter&)>& fill,
                     const SyncState& state = {}, const PublishHook& on_publish = {});

  /// Needs no room on the disk. Throws `UnknownCollection`.
  void remove(const std::string& collection);

  /// Takes in the games of the sound segments that the catalogue does not name, and gives how many were new.
  std::size_t adopt_strays();
  /// Makes the overlaps and the index anew from the segments.
  void repair();

 private:
  Catalogue& catalogue();
  std::vector<SegmentRow> rows(std::optional<CollectionId> collection = std::nullopt);
  std::vector<SegmentRow> prepare();
  void upgrade_segments();
  void finish_removals();
  void mend_overlaps(bool trusts_replaced);
  void commit(SegmentBatch& files, const std::function<void()>& change);
  void replace(SegmentBatch& files, Rewritten& segments, const std::function<void()>& more = {});
  AddedCounts add_games(const std::string& collection, const std::function<bool(CollectionWriter&)>& fill,
                        const SyncState& state, const PublishHook& on_publish);
  void merge_small_segments(const std::string& collection);
  void delete_files(const std::vector<SegmentRow>& rows);

  LibraryReader& library_;
  DelayListener on_delay_;
  File lock_;
  std::unique_ptr<Catalogue> catalogue_;
};

/// Creates no library. Throws `UnknownCollection`.
void remove_collection(LibraryReader& library, const std::string& name, const DelayListener& on_delay);

}  // namespace dejaboard::engine
