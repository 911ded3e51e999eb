#include "library/library_writer.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>

#include "library/library_error.hpp"
#include "notation/text.hpp"
#include "notation/unicode.hpp"

namespace dejaboard {
namespace {

/// Calls `visit` with the slots, in `a` and in `b`, of each id that both have.
template <typename Visit>
void for_each_common_game(const Segment& a, const Segment& b, Visit visit) {
  const auto report = [&](GameId id) {
    const std::optional<Slot> in_a = a.find(id);
    const std::optional<Slot> in_b = b.find(id);
    if (in_a && in_b) visit(*in_a, *in_b);
  };
  const auto few = (a.games() < b.games() ? a : b)[format::sorted_ids];
  const auto many = (a.games() < b.games() ? b : a)[format::sorted_ids];
  if (few.size() * 16 < many.size()) {
    for (const GameId id : few) {
      if (std::binary_search(many.begin(), many.end(), id)) report(id);
    }
    return;
  }
  for (std::size_t i = 0, j = 0; i < few.size() && j < many.size();) {
    const std::uint64_t left = few[i].value;
    const std::uint64_t right = many[j].value;
    if (left == right) report(few[i]);
    i += static_cast<std::size_t>(left <= right);
    j += static_cast<std::size_t>(right <= left);
  }
}

/// Notes the games that segments of two collections share. The longer copy is the one to show, and
/// of equals the older collection's, so that any number of copies agree on one. Gives whether any are.
bool relate(const CollectionSegment& a, SegmentRow& a_row, const CollectionSegment& b, SegmentRow& b_row) {
  bool any = false;
  for_each_common_game(*a.segment, *b.segment, [&](Slot in_a, Slot in_b) {
    if (a.superseded.contains(in_a) || b.superseded.contains(in_b)) return;
    any = true;
    Overlap& from_a = a_row.overlaps[b_row.collection];
    Overlap& from_b = b_row.overlaps[a_row.collection];
    from_a.shared.insert(in_a);
    from_b.shared.insert(in_b);
    if (std::pair((*a.segment)[format::plies][in_a], -a_row.collection) >
        std::pair((*b.segment)[format::plies][in_b], -b_row.collection)) {
      from_b.hidden.insert(in_b);
    } else {
      from_a.hidden.insert(in_a);
    }
  });
  return any;
}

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

File open_lock(const Library& library, const std::string& purpose) {
  create_library_directory(library.directory());
  return {library.directory() / (purpose + ".lock"), O_RDWR | O_CREAT};
}

void clear_leftovers(Library& library) {
  struct Busy : std::exception {};
  try {
    if (std::filesystem::exists(Catalogue::path_in(library.directory())))
      const LibraryWriter sweeps(library, [] { throw Busy(); });
  } catch (const Busy&) {
    return;
  }
}

void remove_collection(Library& library, const std::string& name, const std::function<void()>& on_wait) {
  if (!std::filesystem::exists(Catalogue::path_in(library.directory()))) throw UnknownCollection(name, {});
  LibraryWriter(library, on_wait).remove(name);
}

void check_collection_name(const std::string& name) {
  constexpr std::size_t longest = 255;
  if (trim(name).empty()) throw InputError("a collection needs a name");
  if (name.size() > longest || printable(name) != name) {
    throw InputError(fmt::format("'{}' cannot name a collection: use up to {} bytes of ordinary text",
                                 excerpt(name), longest));
  }
}

LibraryWriter::LibraryWriter(Library& library, const std::function<void()>& on_wait)
    : library_(library), lock_(open_lock(library, "write")) {
  lock_.lock(on_wait);
  catalogue_ = std::make_unique<Catalogue>(library.directory(), Catalogue::Access::write);
  std::filesystem::create_directories(library.segment_directory());
  delete_unlisted_files();
}

void LibraryWriter::delete_unlisted_files() {
  std::vector<std::string> listed;
  catalogue_->transact([&] { listed = catalogue_->segment_files(); });
  for (const auto& entry : std::filesystem::directory_iterator(library_.segment_directory())) {
    const std::filesystem::path name = entry.path().filename();
    const bool ours = name.extension() == ".seg" || name.extension() == ".tmp";
    if (ours && !std::binary_search(listed.begin(), listed.end(), name.string()))
      std::filesystem::remove(entry);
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

void LibraryWriter::record_overlaps(const std::vector<CollectionSegment>& fresh,
                                    std::vector<SegmentRow>& fresh_rows) {
  if (fresh.empty()) return;
  const CollectionId own = fresh_rows.front().collection;
  for (const CollectionRow& other : catalogue_->collections()) {
    if (other.id == own) continue;
    for (SegmentRow& row : catalogue_->segments(other.id)) {
      const CollectionSegment theirs{library_.open_segment(row.file), row.superseded()};
      bool any = false;
      for (std::size_t i = 0; i < fresh.size(); ++i)
        any = relate(fresh[i], fresh_rows[i], theirs, row) || any;
      if (any) catalogue_->set_overlap(row.id, own, row.overlaps[own]);
    }
  }
  for (const SegmentRow& row : fresh_rows) {
    for (const auto& [other, overlap] : row.overlaps) catalogue_->set_overlap(row.id, other, overlap);
  }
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
        SegmentRow row{0, own, segment.path().filename().string(), segment.games(), segment.file_size(), {}};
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
    record_overlaps(fresh, fresh_rows);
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
  delete_unlisted_files();
}

void LibraryWriter::remove(const std::string& collection) {
  catalogue_->transact([&] {
    const std::optional<CollectionRow> row = catalogue_->find_collection(collection);
    if (!row) throw UnknownCollection(collection, catalogue_->collections());
    catalogue_->remove_collection(row->id);
  });
  delete_unlisted_files();
}

}  // namespace dejaboard
