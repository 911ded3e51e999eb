#include "library/library_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>

#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "platform/mapped_file.hpp"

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

void add_part(Snapshot& snapshot, Part part, const SegmentRow& row, const std::vector<CollectionId>& scope) {
  std::vector<Overlap> with_others;
  for (const auto& [other, overlap] : row.overlaps) {
    if (std::binary_search(scope.begin(), scope.end(), other)) part.hidden.insert(overlap.hidden);
    if (other != row.collection) with_others.push_back(overlap);
  }
  snapshot.add(std::move(part), std::move(with_others));
}

std::string in_collection(const LibraryError& error, const std::string& collection) {
  return fmt::format("{} (in the collection '{}')", error.what(), collection);
}

}  // namespace

UnknownCollection::UnknownCollection(const std::string& name, const std::vector<CollectionRow>& known)
    : InputError(ErrorCode::unknown_collection, unknown_collection_message(name, known)) {}

SegmentPtr map_segment(const std::filesystem::path& path, Segment::Need need) {
  std::error_code unknown;
  try {
    return std::make_shared<Segment>(path, std::make_shared<MappedFile>(path), need);
  } catch (const LibraryError&) {
    if (!std::filesystem::exists(path, unknown) && !unknown)
      throw DamagedLibrary(path.string() + " is missing");
    throw;
  }
}

void LibraryReader::refuse_if_unreadable() { catalogue_.revision(); }

void LibraryReader::forget_deleted_segments() {
  std::erase_if(segments_, [](const auto& entry) { return !std::filesystem::exists(entry.second->name()); });
  segments_after_sweep_ = segments_.size();
}

SegmentPtr LibraryReader::open_segment(const std::string& file) {
  const std::scoped_lock lock(segments_mutex_);
  if (const auto open = segments_.find(file); open != segments_.end()) {
    if (!open->second->is_cut()) return open->second;
    // It may have been restored since.
    segments_.erase(open);
  }
  if (segments_.size() > 2 * segments_after_sweep_ + 8) forget_deleted_segments();
  return segments_.emplace(file, map_segment(segment_directory() / file)).first->second;
}

bool LibraryReader::lists(const std::string& file) {
  const std::vector<std::string> files = catalogue_.read(&Catalogue::segment_files);
  return std::binary_search(files.begin(), files.end(), file);
}

LibraryReader::Listing LibraryReader::list(const std::vector<std::string>& names) {
  return catalogue_.read([&](const Catalogue& catalogue) {
    std::map<CollectionId, std::string> chosen;
    if (names.empty()) {
      for (const CollectionRow& collection : catalogue.collections()) chosen[collection.id] = collection.name;
    }
    for (const std::string& name : names) {
      const std::optional<CollectionRow> collection = catalogue.find_collection(name);
      if (!collection) throw UnknownCollection(name, catalogue.collections());
      chosen[collection->id] = collection->name;
    }
    Listing listing;
    for (const auto& [id, name] : chosen) {
      listing.scope.push_back(id);
      for (SegmentRow& row : catalogue.segments(id)) listing.rows.emplace_back(name, std::move(row));
    }
    return listing;
  });
}

Snapshot LibraryReader::snapshot(const std::vector<std::string>& names) {
  for (std::string failed;;) {
    const auto [scope, rows] = list(names);
    Snapshot snapshot;
    try {
      for (const auto& [collection, row] : rows)
        add_part(snapshot, {open_segment(row.file), collection}, row, scope);
      return snapshot;
    } catch (const DamagedLibrary& error) {
      // A writer may have replaced the segment since the catalogue was read, so it gets a second try.
      const auto& [collection, row] = rows[snapshot.parts.size()];
      if (std::exchange(failed, row.file) == row.file) throw DamagedLibrary(in_collection(error, collection));
    }
  }
}

std::shared_ptr<const Snapshot> LibraryReader::shared_snapshot(const std::vector<std::string>& names) {
  constexpr std::size_t most_shared = 256;
  const std::scoped_lock lock(shared_mutex_);
  const CatalogueReader::Revision revision = catalogue_.revision();
  if (revision != shared_revision_ || shared_.size() >= most_shared) {
    shared_.clear();
    shared_revision_ = revision;
    // A mapped file takes up the disk even after it is deleted.
    const std::scoped_lock segments_lock(segments_mutex_);
    forget_deleted_segments();
  }
  std::shared_ptr<const Snapshot>& shared = shared_[names];
  const auto is_cut = [](const Part& part) { return part.segment->is_cut(); };
  if (!shared || std::any_of(shared->parts.begin(), shared->parts.end(), is_cut))
    shared = std::make_shared<Snapshot>(snapshot(names));
  return shared;
}

std::vector<CollectionSummary> LibraryReader::collections() {
  return catalogue_.read([](const Catalogue& catalogue) {
    std::vector<CollectionSummary> summaries;
    for (const CollectionRow& collection : catalogue.collections()) {
      CollectionSummary& summary = summaries.emplace_back(CollectionSummary{collection.name});
      for (const SegmentRow& row : catalogue.segments(collection.id)) {
        summary.games += row.games - row.superseded().size();
        summary.bytes += row.bytes;
        ++summary.segments;
      }
    }
    return summaries;
  });
}

std::vector<std::string> LibraryReader::segment_files(const std::vector<std::string>& names) {
  std::vector<std::string> files;
  for (const auto& [collection, row] : list(names).rows) files.push_back(row.file);
  return files;
}

SyncState LibraryReader::sync_state(const std::string& collection) {
  return catalogue_.read([&](const Catalogue& catalogue) {
    const std::optional<CollectionRow> row = catalogue.find_collection(collection);
    return row ? catalogue.sync_state(row->id) : SyncState();
  });
}

bool LibraryReader::catalogue_is_sound() {
  return catalogue_.read([&](const Catalogue& catalogue) {
    const std::vector<std::string> files = catalogue.segment_files();
    return catalogue.faults().empty() && all_exist(files);
  });
}

bool LibraryReader::all_exist(const std::vector<std::string>& files) const {
  return std::all_of(files.begin(), files.end(), [&](const std::string& file) {
    return std::filesystem::exists(segment_directory() / file);
  });
}

CheckReport LibraryReader::check() {
  CheckReport report;
  std::vector<std::pair<std::string, SegmentRow>> rows;
  try {
    report.faults = catalogue_.read(&Catalogue::faults);
    rows = list({}).rows;
  } catch (const DamagedLibrary& error) {
    report.faults.emplace_back(error.what());
  }
  report.catalogue_is_damaged = !report.faults.empty();
  for (const auto& [collection, row] : rows) {
    try {
      const SegmentPtr segment = map_segment(segment_directory() / row.file);
      segment->verify();
      if (segment->games() != row.games || segment->file_size() != row.bytes)
        segment->damaged("it is not the file that the catalogue describes");
      ++report.segments;
    } catch (const LibraryError& error) {
      if (!report.catalogue_is_damaged && !lists(row.file)) continue;
      report.faults.push_back(in_collection(error, collection));
      if (error.code() == ErrorCode::damaged_library) report.damaged_collections.insert(collection);
    }
  }
  return report;
}

}  // namespace dejaboard::engine
