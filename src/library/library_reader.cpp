#include "library/library_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "library/segment_files.hpp"
#include "platform/files.hpp"

namespace dejaboard::engine {
namespace {

std::string unknown_collection_message(const std::string& name, const std::vector<CollectionRow>& known) {
  constexpr std::size_t most_listed = 8;
  std::string message = fmt::format("there is no collection named '{}'", excerpt(name, 200));
  for (std::size_t i = 0; i < std::min(known.size(), most_listed); ++i) {
    message += (i == 0 ? "; the library has " : ", ") + known[i].name;
  }
  return known.size() > most_listed ? message + " and more" : message;
}

/// Where the overlaps are in doubt, any game may be shared.
SlotSet maybe_shared(const SegmentRow& row, const Segment& segment) {
  return row.proof == SegmentRow::Proof::sound ? row.overlaps.shared : SlotSet::first(segment.games());
}

}  // namespace

UnknownCollection::UnknownCollection(const std::string& name, const std::vector<CollectionRow>& known)
    : InputError(ErrorCode::unknown_collection, unknown_collection_message(name, known)) {}

std::string in_collection(const LibraryError& error, const SegmentRow& row) {
  return fmt::format("{} (in the collection '{}')", error.what(), row.collection.name);
}

void LibraryReader::refuse_if_unreadable() { catalogue_.revision(); }

void LibraryReader::forget_deleted_segments() {
  std::erase_if(segments_, [](const auto& entry) { return !std::filesystem::exists(entry.second->name()); });
  segments_after_sweep_ = segments_.size();
}

SegmentPtr LibraryReader::open_file(const std::string& file) {
  const std::scoped_lock lock(segments_mutex_);
  if (const auto open = segments_.find(file); open != segments_.end()) {
    if (!open->second->is_truncated()) return open->second;
    // It may have been restored since.
    segments_.erase(open);
  }
  if (segments_.size() > 2 * segments_after_sweep_ + 8) forget_deleted_segments();
  return segments_.emplace(file, map_segment(segment_directory() / file)).first->second;
}

SegmentPtr LibraryReader::open_segment(const SegmentRow& row) {
  try {
    SegmentPtr segment = open_file(row.file);
    if (segment->games() != row.games) segment->damaged("it is not the file that the catalogue describes");
    return segment;
  } catch (const DamagedLibrary& error) {
    throw DamagedLibrary(in_collection(error, row));
  }
}

bool LibraryReader::lists(const std::string& file) {
  const std::vector<std::string> files = segment_files({});
  return std::find(files.begin(), files.end(), file) != files.end();
}

void LibraryReader::refuse_if_missing(const std::vector<SegmentRow>& rows) {
  for (const SegmentRow& row : rows) {
    std::error_code missing;
    if (std::filesystem::file_size(segment_directory() / row.file, missing) != row.bytes) open_segment(row);
  }
}

std::vector<std::filesystem::path> LibraryReader::strays() {
  return stray_segments(segment_directory(), catalogue_.read(&Catalogue::segment_files));
}

std::vector<Contender> LibraryReader::contenders(const std::vector<SegmentRow>& rows) {
  std::vector<Contender> all;
  all.reserve(rows.size());
  for (const SegmentRow& row : rows) all.push_back({open_segment(row), row.collection.id});
  return all;
}

std::vector<Overlaps> LibraryReader::overlaps_among(const std::vector<SegmentRow>& rows,
                                                    bool trusts_replaced) {
  if (!trusts_replaced || !are_proven(rows)) return reckon_overlaps(contenders(rows));
  std::vector<Overlaps> overlaps(rows.size());
  std::vector<std::size_t> sharing;
  for (std::size_t number = 0; number < rows.size(); ++number) {
    if (!rows[number].overlaps.shared.empty()) sharing.push_back(number);
  }
  if (!sharing.empty() && rows[sharing.front()].collection.id != rows[sharing.back()].collection.id) {
    std::vector<Contender> some;
    some.reserve(sharing.size());
    for (const std::size_t number : sharing)
      some.push_back({open_segment(rows[number]), rows[number].collection.id, &rows[number].overlaps.shared});
    std::vector<Overlaps> found = reckon_overlaps(some);
    for (std::size_t i = 0; i < sharing.size(); ++i) overlaps[sharing[i]] = std::move(found[i]);
  }
  for (std::size_t number = 0; number < rows.size(); ++number)
    overlaps[number].replaced = rows[number].overlaps.replaced;
  return overlaps;
}

LibraryReader::Listing LibraryReader::list(const std::vector<std::string>& names) {
  return catalogue_.read([&](const Catalogue& catalogue) {
    if (names.empty()) return Listing{catalogue.segments(), catalogue.marked_as_removed().empty()};
    std::set<CollectionId> chosen;
    for (const std::string& name : names) {
      const std::optional<CollectionRow> collection = catalogue.find_collection(name);
      if (!collection) throw UnknownCollection(name, catalogue.collections());
      chosen.insert(collection->id);
    }
    Listing listing;
    for (const CollectionId id : chosen) {
      for (SegmentRow& row : catalogue.segments(id)) listing.rows.push_back(std::move(row));
    }
    return listing;
  });
}

template <typename Work>
auto LibraryReader::with_listing(const std::vector<std::string>& names, const Work& work) {
  for (std::string failure;;) {
    const Listing listing = list(names);
    try {
      return work(listing);
    } catch (const DamagedLibrary& error) {
      if (std::exchange(failure, error.what()) == error.what()) throw;
    }
  }
}

Snapshot LibraryReader::snapshot(const std::vector<std::string>& names) {
  return with_listing(names, [&](const Listing& listing) {
    const std::vector<SegmentRow>& rows = listing.rows;
    const bool is_stored = listing.is_whole && are_proven(rows);
    const std::vector<Overlaps> reckoned = is_stored ? std::vector<Overlaps>() : overlaps_among(rows, true);
    Snapshot snapshot;
    snapshot.holders = std::make_shared<Holders>(directory_);
    for (std::size_t number = 0; number < rows.size(); ++number) {
      const SegmentRow& row = rows[number];
      SlotSet unshown = (is_stored ? row.overlaps : reckoned[number]).unshown();
      if (row.games > 0 && unshown.size() == row.games) continue;
      const SegmentPtr segment = open_segment(row);
      snapshot.add({segment, row.collection.name, std::move(unshown)}, maybe_shared(row, *segment));
    }
    return snapshot;
  });
}

Snapshot LibraryReader::all_copies(const std::vector<std::string>& names) {
  return with_listing(names, [&](const Listing& listing) {
    Snapshot snapshot;
    for (const SegmentRow& row : listing.rows) snapshot.add({open_segment(row), row.collection.name});
    return snapshot;
  });
}

void LibraryReader::forget_what_is_outdated() {
  constexpr std::size_t most_shared = 256;
  const CatalogueReader::Revision revision = catalogue_.revision();
  if (revision == shared_revision_ && shared_.size() < most_shared) return;
  shared_.clear();
  shared_names_.reset();
  shared_revision_ = revision;
  // A mapped file takes up the disk even after it is deleted.
  const std::scoped_lock segments_lock(segments_mutex_);
  forget_deleted_segments();
}

std::shared_ptr<const Snapshot> LibraryReader::shared_snapshot(const std::vector<std::string>& names) {
  const std::scoped_lock lock(shared_mutex_);
  forget_what_is_outdated();
  std::shared_ptr<const Snapshot>& shared = shared_[names];
  if (!shared || shared->is_truncated()) shared = std::make_shared<Snapshot>(snapshot(names));
  return shared;
}

bool LibraryReader::has_collection(const std::string& name) {
  const std::scoped_lock lock(shared_mutex_);
  forget_what_is_outdated();
  if (!shared_names_) {
    std::set<std::string> names;
    for (const CollectionRow& row : catalogue_.read(&Catalogue::collections))
      names.insert(to_lower(row.name));
    shared_names_ = std::move(names);
  }
  return shared_names_->contains(to_lower(name));
}

std::vector<CollectionSummary> LibraryReader::collections() {
  const auto [collections, all] = catalogue_.read(
      [](const Catalogue& catalogue) { return std::pair(catalogue.collections(), catalogue.segments()); });
  std::map<CollectionId, std::vector<SegmentRow>> rows_of;
  for (const SegmentRow& row : all) rows_of[row.collection.id].push_back(row);
  std::vector<CollectionSummary> summaries;
  for (const CollectionRow& collection : collections) {
    const std::vector<SegmentRow>& rows = rows_of[collection.id];
    CollectionSummary& summary =
        summaries.emplace_back(CollectionSummary{collection.name, 0, 0, rows.size()});
    for (const SegmentRow& row : rows) {
      summary.games += row.games;
      summary.bytes += row.bytes;
    }
    try {
      for (const Overlaps& overlaps : overlaps_among(rows, true)) summary.games -= overlaps.replaced.size();
    } catch (const DamagedLibrary&) {
      // A damaged collection is still listed, so that it can be removed.
    }
  }
  return summaries;
}

std::vector<std::string> LibraryReader::segment_files(const std::vector<std::string>& names) {
  return files_of(list(names).rows);
}

SyncState LibraryReader::sync_state(const std::string& collection) {
  return catalogue_.read([&](const Catalogue& catalogue) {
    const std::optional<CollectionRow> row = catalogue.find_collection(collection);
    return row ? catalogue.sync_state(row->id) : SyncState();
  });
}

bool LibraryReader::catalogue_is_sound() {
  return catalogue_.read([&](const Catalogue& catalogue) {
    return catalogue.faults().empty() && all_exist(files_of(catalogue.segments()));
  });
}

bool LibraryReader::all_exist(const std::vector<std::string>& files) const {
  return std::all_of(files.begin(), files.end(), [&](const std::string& file) {
    return std::filesystem::exists(segment_directory() / file);
  });
}

}  // namespace dejaboard::engine
