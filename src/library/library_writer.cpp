#include "library/library_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "library/overlaps.hpp"

namespace dejaboard::engine {
namespace {

/// The smallest segments, as long as each is not far larger than those below it together. A game is
/// so rewritten only a few times on its way into a full segment, and few small ones exist at once.
std::vector<SegmentRow> worth_merging(std::vector<SegmentRow> rows) {
  constexpr std::size_t always_small = 256;
  constexpr std::size_t ratio = 4;
  constexpr std::size_t most_bytes = std::size_t{32} << 20;
  std::erase_if(rows, [](const SegmentRow& row) {
    return row.games > format::max_games / 2 || row.bytes > most_bytes;
  });
  std::sort(rows.begin(), rows.end(),
            [](const SegmentRow& a, const SegmentRow& b) { return a.games < b.games; });
  std::size_t count = 0;
  for (std::size_t i = 0, below = 0; i < rows.size(); below += rows[i++].games) {
    if (i > 0 && rows[i].games <= std::max(always_small, ratio * below)) count = i + 1;
  }
  rows.resize(count);
  std::sort(rows.begin(), rows.end(), [](const SegmentRow& a, const SegmentRow& b) { return a.id < b.id; });
  return rows;
}

}  // namespace

File open_lock(LibraryReader& library, const std::string& purpose) {
  library.refuse_if_unreadable();
  create_library_directory(library.directory());
  return {library.directory() / (purpose + ".lock"), File::Mode::lock};
}

void clear_leftovers(LibraryReader& library) {
  struct Busy : std::exception {};
  try {
    if (std::filesystem::exists(Catalogue::path_in(library.directory())))
      const LibraryWriter sweeps(library, [] { throw Busy(); });
  } catch (const Busy&) {
    return;
  }
}

void remove_collection(LibraryReader& library, const std::string& name,
                       const std::function<void()>& on_wait) {
  if (!std::filesystem::exists(Catalogue::path_in(library.directory()))) throw UnknownCollection(name, {});
  LibraryWriter(library, on_wait).remove(name);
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

LibraryWriter::LibraryWriter(LibraryReader& library, const std::function<void()>& on_wait)
    : library_(library), lock_(open_lock(library, "write")) {
  lock_.lock(on_wait);
  catalogue_ = std::make_unique<Catalogue>(library.directory(), Catalogue::Access::write);
  std::filesystem::create_directories(library.segment_directory());
  delete_leftovers();
}

void LibraryWriter::delete_leftovers() {
  std::vector<std::string> listed;
  catalogue_->transact([&] { listed = catalogue_->segment_files(); });
  std::vector<std::filesystem::path> unlisted;
  for (const auto& entry : std::filesystem::directory_iterator(library_.segment_directory())) {
    const std::filesystem::path name = entry.path().filename();
    if (name.extension() == ".tmp") std::filesystem::remove(entry);
    if (name.extension() == ".seg" && !std::binary_search(listed.begin(), listed.end(), name.string()))
      unlisted.push_back(entry);
  }
  if (unlisted.empty() || !library_.catalogue_is_sound()) return;
  for (const std::filesystem::path& path : unlisted) std::filesystem::remove(path);
}

void LibraryWriter::delete_files(const std::vector<SegmentRow>& rows) {
  std::error_code left_to_the_next_writer;
  for (const SegmentRow& row : rows) {
    const std::filesystem::path name = std::filesystem::path(row.file).filename();
    std::filesystem::remove(library_.segment_directory() / name, left_to_the_next_writer);
  }
}

std::vector<SegmentRow> LibraryWriter::rows_of(const std::string& collection) {
  std::vector<SegmentRow> rows;
  catalogue_->transact([&] {
    if (const auto row = catalogue_->find_collection(collection)) rows = catalogue_->segments(row->id);
  });
  return rows;
}

AddedCounts LibraryWriter::append(const std::string& collection,
                                  const std::function<bool(CollectionWriter&)>& fill,
                                  const SyncState& state) {
  check_collection_name(collection);
  // Publishing compares with every segment, so one that cannot be opened should stop the work at once.
  library_.snapshot();
  const std::vector<SegmentRow> existing = rows_of(collection);
  std::vector<CollectionSegment> segments;
  segments.reserve(existing.size());
  for (const SegmentRow& row : existing)
    segments.push_back({library_.open_segment(row.file), row.superseded()});

  CollectionWriter writer(library_.segment_directory(), std::move(segments));
  if (!fill(writer)) return {};
  publish(collection, writer, existing, {}, state);
  try {
    merge_small_segments(collection);
  } catch (const LibraryError&) {
    // The games are in, and the next change tries the merge again.
  }
  return writer.counts();
}

void LibraryWriter::publish(const std::string& collection, CollectionWriter& writer,
                            const std::vector<SegmentRow>& existing, const std::vector<SegmentRow>& replaced,
                            const SyncState& state) {
  const std::vector<CollectionSegment>& segments = writer.finish();
  writer.keep_files();
  catalogue_->transact([&] {
    const std::optional<CollectionRow> known = catalogue_->find_collection(collection);
    const CollectionId own = known ? known->id : catalogue_->add_collection(collection);
    std::vector<CollectionSegment> fresh;
    std::vector<SegmentRow> fresh_rows;
    for (std::size_t i = 0; i < segments.size(); ++i) {
      const Segment& segment = *segments[i].segment;
      if (i >= existing.size()) {
        SegmentRow row{
            0, own, std::filesystem::path(segment.name()).filename(), segment.games(), segment.file_size(),
            {}};
        row.id = catalogue_->add_segment(row);
        fresh.push_back(segments[i]);
        fresh_rows.push_back(std::move(row));
      }
      if (!segments[i].superseded.blocks.empty()) {
        catalogue_->set_overlap(i < existing.size() ? existing[i].id : fresh_rows.back().id, own,
                                {"", {}, segments[i].superseded});
      }
    }
    for (const SegmentRow& row : replaced) catalogue_->remove_segment(row.id);
    record_overlaps(library_, *catalogue_, fresh, fresh_rows);
    catalogue_->set_sync_state(own, state);
  });
}

void LibraryWriter::merge_small_segments(const std::string& collection) {
  const std::vector<SegmentRow> small = worth_merging(rows_of(collection));
  if (small.empty()) return;
  CollectionWriter writer(library_.segment_directory(), {});
  for (const SegmentRow& row : small) {
    const SegmentPtr segment = library_.open_segment(row.file);
    // Copying damaged games would give them fresh checksums.
    segment->verify();
    RecordReader records;
    for (const Slot slot : segment->slots_in_record_order(row.superseded())) {
      writer.add(segment->game(slot), records.read(*segment, slot));
    }
  }
  publish(collection, writer, {}, small, {});
  delete_files(small);
}

void LibraryWriter::remove(const std::string& collection) {
  const std::vector<SegmentRow> rows = rows_of(collection);
  catalogue_->transact([&] {
    const std::optional<CollectionRow> row = catalogue_->find_collection(collection);
    if (!row) throw UnknownCollection(collection, catalogue_->collections());
    catalogue_->remove_collection(row->id);
  });
  delete_files(rows);
}

}  // namespace dejaboard::engine
