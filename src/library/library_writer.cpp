#include "library/library_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "library/segment_files.hpp"

namespace dejaboard::engine {
namespace {

/// The collection for strays of format 1, which do not name their own.
constexpr const char* collection_for_strays = "recovered";

void add_stored_games(CollectionWriter& writer, const Segment& segment) {
  constexpr std::size_t batch_size = 512;
  const std::vector<Slot> slots = segment.slots_in_record_order({});
  RecordReader records;
  for (std::size_t first = 0; first < slots.size(); first += batch_size) {
    GameBatch batch;
    for (const Slot slot : std::span(slots).subspan(first, std::min(batch_size, slots.size() - first)))
      batch.add_stored(segment, slot, records);
    if (segment.collection().empty()) {
      writer.add_unless_held_elsewhere(std::move(batch));
    } else {
      writer.add(std::move(batch));
    }
  }
}

/// Null, once it is deleted, for a file from which not even a salvage could read.
SegmentPtr open_stray(const std::filesystem::path& path) {
  try {
    return map_segment(path, Segment::Need::all_but_records);
  } catch (const DamagedLibrary&) {
    remove_if_possible(path);
    return nullptr;
  }
}

}  // namespace

File open_lock(LibraryReader& library, const std::string& purpose) {
  library.refuse_if_unreadable();
  create_library_directory(library.directory());
  return {library.directory() / (purpose + ".lock"), File::Mode::lock};
}

void remove_collection(LibraryReader& library, const std::string& name, const DelayListener& on_delay) {
  if (!std::filesystem::exists(Catalogue::path_in(library.directory()))) throw UnknownCollection(name, {});
  LibraryWriter(library, on_delay).remove(name);
}

void check_collection_name(const std::string& name) {
  constexpr std::size_t longest = 255;
  if (trim(name).empty()) throw InputError("a collection needs a name").in("collection");
  if (name.size() > longest || printable(name) != name) {
    throw InputError(fmt::format("'{}' cannot name a collection: use up to {} bytes of ordinary text",
                                 excerpt(name), longest))
        .in("collection");
  }
}

LibraryWriter::LibraryWriter(LibraryReader& library, DelayListener on_delay)
    : library_(library),
      on_delay_(on_delay ? std::move(on_delay) : [](Delay) {}),
      lock_(open_lock(library, "write")) {
  lock_.lock([&] { on_delay_(Delay::other_writer); });
  delete_unfinished_batches(library.segment_directory());
  for (const std::filesystem::path& path : files_in(TwinIndex::directory_in(library.directory()), ".tmp"))
    remove_if_possible(path);
}

std::unique_ptr<LibraryWriter> LibraryWriter::if_idle(LibraryReader& library) {
  struct Busy : std::exception {};
  if (!std::filesystem::exists(Catalogue::path_in(library.directory()))) return nullptr;
  try {
    return std::make_unique<LibraryWriter>(library, [](Delay delay) {
      if (delay == Delay::other_writer) throw Busy();
    });
  } catch (const Busy&) {
    return nullptr;
  }
}

Catalogue& LibraryWriter::catalogue() {
  if (!catalogue_) catalogue_ = std::make_unique<Catalogue>(library_.directory(), Catalogue::Access::write);
  return *catalogue_;
}

std::vector<SegmentRow> LibraryWriter::rows(std::optional<CollectionId> collection) {
  std::vector<SegmentRow> found;
  catalogue().transact([&] { found = catalogue_->segments(collection); });
  return found;
}

void LibraryWriter::delete_files(const std::vector<SegmentRow>& rows) {
  for (const SegmentRow& row : rows)
    remove_if_possible(library_.segment_directory() / std::filesystem::path(row.file).filename());
}

/// Inside a transaction.
void LibraryWriter::mend_overlaps(bool trusts_replaced) {
  std::vector<SegmentRow> stored = catalogue_->segments();
  const std::vector<Overlaps> right = library_.overlaps_among(stored, trusts_replaced);
  for (std::size_t number = 0; number < stored.size(); ++number) {
    SegmentRow& row = stored[number];
    if (std::exchange(row.overlaps, right[number]) != right[number] || row.proof != SegmentRow::Proof::sound)
      catalogue_->set_overlaps(row);
  }
}

void LibraryWriter::finish_removals() {
  std::vector<CollectionId> removed;
  catalogue().transact([&] {
    removed = catalogue_->marked_as_removed();
    for (const CollectionId collection : removed) {
      delete_files(catalogue_->segments(collection));
      catalogue_->remove_collection(collection);
    }
    if (!removed.empty()) mend_overlaps(true);
  });
  if (removed.empty() || !catalogue_->checkpoint()) return;
  for (const CollectionId collection : removed)
    remove_if_possible(Catalogue::removal_mark(library_.directory(), collection));
}

void LibraryWriter::commit(SegmentBatch& files, const std::function<void()>& change) {
  files.settle();
  catalogue().transact([&] {
    change();
    // Even a commit that reports a failure may have reached the disk.
    files.keep();
  });
}

void LibraryWriter::replace(SegmentBatch& files, Rewritten& segments, const std::function<void()>& more) {
  if (segments.before.empty()) return;
  commit(files, [&] {
    for (const SegmentRow& row : segments.before) catalogue_->remove_segment(row.id);
    for (SegmentRow& row : segments.after) {
      row.id = catalogue_->add_segment(row);
      catalogue_->set_overlaps(row);
    }
    if (more) more();
  });
  // Without its log the catalogue would name the old files again.
  if (catalogue_->checkpoint()) delete_files(segments.before);
}

void LibraryWriter::upgrade_segments() {
  SegmentBatch files(library_.segment_directory());
  Rewritten upgraded = upgrade(library_, rows(), files, [&] { on_delay_(Delay::upgrade); });
  replace(files, upgraded, [&] { mend_overlaps(false); });
}

/// Gives all the segments, once they are fit to be added to.
std::vector<SegmentRow> LibraryWriter::prepare() {
  finish_removals();
  create_library_directory(library_.segment_directory());
  std::vector<SegmentRow> all = rows();
  library_.refuse_if_missing(all);
  const auto is_old = [](const SegmentRow& row) { return row.format != format::version; };
  if (std::any_of(all.begin(), all.end(), is_old)) {
    upgrade_segments();
    all = rows();
  }
  if (are_proven(all)) return all;
  catalogue_->transact([&] { mend_overlaps(false); });
  return rows();
}

AddedCounts LibraryWriter::add_games(const std::string& collection,
                                     const std::function<bool(CollectionWriter&)>& fill,
                                     const SyncState& state, const PublishHook& on_publish) {
  std::vector<SegmentRow> all = prepare();
  std::optional<CollectionRow> known;
  catalogue_->transact([&] { known = catalogue_->find_collection(collection); });
  // A new collection will be the youngest.
  Holdings holdings(library_, std::move(all),
                    known.value_or(CollectionRow{std::numeric_limits<CollectionId>::max(), collection}));
  CollectionWriter writer(holdings);
  if (!fill(writer)) return {};
  const std::span<Holdings::Shelf> shelves = holdings.finish();
  commit(holdings.files(), [&] {
    const CollectionId own = known ? known->id : catalogue_->add_collection(collection);
    for (Holdings::Shelf& shelf : shelves) {
      if (shelf.row.id == 0) {
        shelf.row.collection.id = own;
        shelf.row.id = catalogue_->add_segment(shelf.row);
      }
      if (shelf.has_new_overlaps) catalogue_->set_overlaps(shelf.row);
    }
    catalogue_->set_sync_state(own, state);
    if (on_publish) on_publish(*catalogue_, writer.counts());
  });
  catalogue_->checkpoint();
  try {
    holdings.keep_index();
    merge_small_segments(collection);
  } catch (const LibraryError&) {
    // The games are in, and the next change does both again.
  }
  return writer.counts();
}

AddedCounts LibraryWriter::append(const std::string& collection,
                                  const std::function<bool(CollectionWriter&)>& fill, const SyncState& state,
                                  const PublishHook& on_publish) {
  check_collection_name(collection);
  const AddedCounts counts = add_games(collection, fill, state, on_publish);
  try {
    // This comes second, so that work which is taken up after a crash counts its games as new.
    adopt_strays();
  } catch (const LibraryError&) {
    // They stay where they are, and `check` tells of them.
  }
  return counts;
}

void LibraryWriter::merge_small_segments(const std::string& collection) {
  std::vector<SegmentRow> own;
  catalogue_->transact([&] {
    if (const auto row = catalogue_->find_collection(collection)) own = catalogue_->segments(row->id);
  });
  SegmentBatch files(library_.segment_directory());
  Rewritten merged = merge_small(library_, std::move(own), files);
  replace(files, merged);
}

std::size_t LibraryWriter::adopt_strays() {
  const std::vector<std::filesystem::path> strays = library_.strays();
  if (strays.empty() || !library_.catalogue_is_sound()) return 0;
  std::size_t added = 0;
  for (const std::filesystem::path& path : strays) {
    const SegmentPtr segment = open_stray(path);
    if (!segment || !segment->is_sound()) continue;
    const auto fill = [&](CollectionWriter& writer) {
      add_stored_games(writer, *segment);
      return writer.counts().added + writer.counts().copies > 0;
    };
    const std::string collection(segment->collection());
    added += add_games(collection.empty() ? collection_for_strays : collection, fill, {}, {}).added;
    if (catalogue_->checkpoint()) remove_if_possible(path);
  }
  return added;
}

void LibraryWriter::remove(const std::string& collection) {
  // A removal that was cut short may have left files, and asking again should free their room.
  delete_files(library_.catalogue().read([](const Catalogue& state) {
    std::vector<SegmentRow> left;
    for (const CollectionId marked : state.marked_as_removed()) {
      for (SegmentRow& row : state.segments(marked)) left.push_back(std::move(row));
    }
    return left;
  }));
  const auto [row, segments] = library_.catalogue().read([&](const Catalogue& state) {
    const std::optional<CollectionRow> found = state.find_collection(collection);
    if (!found) throw UnknownCollection(collection, state.collections());
    return std::pair(*found, state.segments(found->id));
  });
  for (const std::filesystem::path& path : library_.strays()) {
    const SegmentPtr stray = open_stray(path);
    if (stray && to_lower(stray->collection()) == to_lower(row.name)) remove_if_possible(path);
  }
  const File mark(Catalogue::removal_mark(library_.directory(), row.id), File::Mode::lock);
  delete_files(segments);
  try {
    File(library_.directory(), File::Mode::read).sync();
    finish_removals();
    TwinIndex(TwinIndex::directory_in(library_.directory()), files_of(rows()), Lifetime::lasting).keep();
  } catch (const LibraryError&) {
    // The mark holds until a writer has room.
  }
}

void LibraryWriter::repair() {
  for (const std::filesystem::path& path : files_in(TwinIndex::directory_in(library_.directory()), ".idx"))
    remove_if_possible(path);
  prepare();
  catalogue_->transact([&] { mend_overlaps(false); });
  catalogue_->checkpoint();
  Holdings(library_, rows(), {}).keep_index();
}

}  // namespace dejaboard::engine
