#include "library/library_writer.hpp"

#include <algorithm>
#include <exception>
#include <filesystem>
#include <span>
#include <system_error>
#include <utility>

#include "base/text.hpp"
#include "dejaboard/error.hpp"
#include "library/migration/any_format.hpp"
#include "library/migration/conversion.hpp"
#include "notation/study_address.hpp"

namespace dejaboard::engine {
namespace {

/// The collection for orphans that do not name their own.
constexpr const char* collection_for_orphans = "recovered";

/// Returns whether any of the orphan's records was new.
bool add_orphan_games(CollectionWriter& writer, const Segment& orphan) {
  constexpr std::size_t batch_size = 512;
  const std::vector<Slot> slots = orphan.slots_in_record_order({});
  RecordReader records;
  for (std::size_t first = 0; first < slots.size(); first += batch_size) {
    GameBatch batch;
    for (const Slot slot : std::span(slots).subspan(first, std::min(batch_size, slots.size() - first)))
      batch.add_stored(orphan, slot, records);
    if (orphan.collection().empty()) {
      writer.add_unless_stored_elsewhere(std::move(batch));
    } else {
      writer.add(std::move(batch));
    }
  }
  return writer.counts().added + writer.counts().copies > 0;
}

/// An orphan of a study's or a broadcast's collection is from before or after a refresh. Adopting it would
/// mix two versions, and bring back deleted chapters. The next sync fetches whatever the collection lacks.
bool is_listed_study(const std::string& collection, const std::vector<CollectionRow>& listed) {
  return StudyAddress::of_collection(collection) &&
         std::any_of(listed.begin(), listed.end(),
                     [&](const CollectionRow& row) { return row.name == collection; });
}

/// If the file is so damaged that not even a salvage could read it, this deletes it and returns null.
SegmentPtr open_orphan(const std::filesystem::path& path) {
  try {
    return map_any_format(path, Segment::Need::all_but_records);
  } catch (const DamagedLibrary&) {
    remove_if_possible(path);
    return nullptr;
  }
}

}  // namespace

LibraryWriter::LibraryWriter(LibraryReader& library, ProgressListener on_wait)
    : store_(library.store()),
      reader_(library.as_stored()),
      on_wait_(std::move(on_wait)),
      lock_(store_.lock_directory(waiting_for_writer(on_wait_))),
      writer_(reader_, lock_) {}

std::unique_ptr<LibraryWriter> LibraryWriter::if_idle(LibraryReader& library) {
  struct Busy : std::exception {};
  if (!std::filesystem::exists(Catalogue::path_in(library.directory()))) return nullptr;
  try {
    auto writer = std::make_unique<LibraryWriter>(library, [](const Progress&) { throw Busy(); });
    writer->on_wait_ = nullptr;
    return writer;
  } catch (const Busy&) {
    return nullptr;
  }
}

void LibraryWriter::prepare() {
  const Contents contents = reader_.contents();
  for (const SegmentRow& row : contents.segments) {
    // Opening a file of the wrong size throws the error that explains it.
    std::error_code missing;
    if (std::filesystem::file_size(store_.segment_directory() / row.blob, missing) != row.bytes)
      reader_.open_segment(row);
  }
  convert_segments(convertible_segments(contents, store_.segment_directory()), writer_, on_wait_);
  lock_->catalogue();
  create_library_directory(store_.segment_directory());
}

AddedCounts LibraryWriter::append(const std::string& collection, const AddGames& add_games,
                                  const SyncState& state, const PublishHook& on_publish) {
  check_collection_name(collection);
  prepare();
  const AddedCounts counts = writer_.append(collection, add_games, state, [&](const AddedCounts& added) {
    if (on_publish) on_publish(lock_->catalogue(), added);
  });
  try {
    // This comes second, so that an import which is repeated after a crash counts its games as new.
    adopt_orphans();
  } catch (const LibraryError&) {
    // The orphans stay where they are, and `check` reports them.
  }
  return counts;
}

std::size_t LibraryWriter::adopt_orphans() {
  const std::vector<std::filesystem::path> orphans = store_.orphans();
  if (orphans.empty() || !store_.catalogue_is_valid()) return 0;
  prepare();
  const std::vector<CollectionRow> listed = reader_.contents().collections;
  std::size_t added = 0;
  for (const std::filesystem::path& path : orphans) {
    const SegmentPtr orphan = open_orphan(path);
    if (!orphan || !orphan->is_valid()) continue;
    const std::string collection(orphan->collection().empty() ? collection_for_orphans
                                                              : orphan->collection());
    const auto add_games = [&](CollectionWriter& games) { return add_orphan_games(games, *orphan); };
    if (!is_listed_study(collection, listed)) added += writer_.append(collection, add_games).added;
    if (lock_->catalogue().checkpoint()) remove_if_possible(path);
  }
  return added;
}

void LibraryWriter::remove(const std::string& collection) {
  // An interrupted removal may have left files, and asking again should free their room.
  lock_->delete_removed_files();
  const std::string name = to_lower(reader_.contents({collection}).collections.front().name);
  // Its orphans would otherwise bring the collection back.
  for (const std::filesystem::path& path : store_.orphans()) {
    const SegmentPtr orphan = open_orphan(path);
    if (orphan && to_lower(orphan->collection()) == name) remove_if_possible(path);
  }
  writer_.remove(collection);
}

RepairReport LibraryWriter::repair() {
  prepare();
  return writer_.repair();
}

void remove_collection(LibraryReader& library, const std::string& name, const ProgressListener& on_wait) {
  if (!std::filesystem::exists(Catalogue::path_in(library.directory()))) throw UnknownCollection(name, {});
  LibraryWriter(library, on_wait).remove(name);
}

PublishHook reporting_to(const StoredListener& on_stored, const ImportReport& before) {
  return [&](Catalogue& catalogue, const AddedCounts& counts) {
    if (!on_stored) return;
    ImportReport after = before;
    after.count(counts);
    on_stored(catalogue, after);
  };
}

ImportReport import_games(LibraryReader& library, const std::string& collection, std::vector<Input> inputs,
                          const ImportOptions& options, const StoredListener& on_stored) {
  const auto append = [&](const AddGames& add_games, const ImportReport& report) {
    return LibraryWriter(library, options.on_progress)
        .append(collection, add_games, {}, reporting_to(on_stored, report));
  };
  return import_games(append, collection, std::move(inputs), options);
}

}  // namespace dejaboard::engine
