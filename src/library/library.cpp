#include "library/library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "library/library_error.hpp"
#include "notation/unicode.hpp"

namespace dejaboard {
namespace {

std::string unknown_collection_message(const std::string& name, const std::vector<CollectionRow>& known) {
  constexpr std::size_t most_listed = 8;
  std::string message = fmt::format("there is no collection named '{}'", excerpt(name, 200));
  for (std::size_t i = 0; i < std::min(known.size(), most_listed); ++i) {
    message += (i == 0 ? "; the library has " : ", ") + known[i].name;
  }
  return known.size() > most_listed ? message + " and more" : message;
}

SnapshotPart make_part(SegmentPtr segment, std::string collection, const SegmentRow& row,
                       const std::vector<CollectionId>& scope) {
  SnapshotPart part{std::move(segment), std::move(collection), {}, {}};
  for (const auto& [other, overlap] : row.overlaps) {
    if (std::binary_search(scope.begin(), scope.end(), other)) part.hidden.insert(overlap.hidden);
    if (other != row.collection) part.overlaps.push_back(overlap);
  }
  return part;
}

std::string in_collection(const LibraryError& error, const std::string& collection) {
  return fmt::format("{} (in the collection '{}')", error.what(), collection);
}

}  // namespace

UnknownCollection::UnknownCollection(const std::string& name, const std::vector<CollectionRow>& known)
    : InputError(unknown_collection_message(name, known)) {}

void Library::read(const std::function<void(const Catalogue&)>& work) {
  const std::scoped_lock lock(catalogue_mutex_);
  if (!catalogue_ || !catalogue_->is_lasting()) {
    if (std::filesystem::exists(directory_) && !std::filesystem::is_directory(directory_)) {
      throw LibraryError(fmt::format("{} is a file, but a library is a directory", directory_.string()));
    }
    catalogue_ = std::make_unique<Catalogue>(directory_, Catalogue::Access::read);
  }
  catalogue_->transact([&] { work(*catalogue_); });
}

void Library::refuse_if_unreadable() {
  read([](const Catalogue&) {});
}

void Library::forget_deleted_segments() {
  std::erase_if(segments_, [](const auto& entry) { return !std::filesystem::exists(entry.second->path()); });
  segments_after_sweep_ = segments_.size();
}

SegmentPtr Library::open_segment(const std::string& file) {
  const std::scoped_lock lock(segments_mutex_);
  if (const auto open = segments_.find(file); open != segments_.end()) {
    if (!open->second->is_cut()) return open->second;
    // It may have been restored since.
    segments_.erase(open);
  }
  if (segments_.size() > 2 * segments_after_sweep_ + 8) forget_deleted_segments();
  return segments_.emplace(file, std::make_shared<Segment>(segment_directory() / file)).first->second;
}

bool Library::lists(const std::string& file) {
  std::vector<std::string> files;
  read([&](const Catalogue& catalogue) { files = catalogue.segment_files(); });
  return std::binary_search(files.begin(), files.end(), file);
}

std::vector<std::pair<std::string, SegmentRow>> Library::rows_of(const std::vector<std::string>& names,
                                                                 std::vector<CollectionId>& scope) {
  std::vector<std::pair<std::string, SegmentRow>> rows;
  read([&](const Catalogue& catalogue) {
    std::map<CollectionId, std::string> chosen;
    if (names.empty()) {
      for (const CollectionRow& collection : catalogue.collections()) chosen[collection.id] = collection.name;
    }
    for (const std::string& name : names) {
      const std::optional<CollectionRow> collection = catalogue.find_collection(name);
      if (!collection) throw UnknownCollection(name, catalogue.collections());
      chosen[collection->id] = collection->name;
    }
    for (const auto& [id, name] : chosen) {
      scope.push_back(id);
      for (SegmentRow& row : catalogue.segments(id)) rows.emplace_back(name, std::move(row));
    }
  });
  return rows;
}

Snapshot Library::snapshot(const std::vector<std::string>& names) {
  for (std::string failed;;) {
    std::vector<CollectionId> scope;
    const auto rows = rows_of(names, scope);
    Snapshot snapshot;
    try {
      for (const auto& [collection, row] : rows)
        snapshot.parts.push_back(make_part(open_segment(row.file), collection, row, scope));
      return snapshot;
    } catch (const DamagedLibrary& error) {
      // A writer may have replaced the segment since the catalogue was read, so it gets a second try.
      const auto& [collection, row] = rows[snapshot.parts.size()];
      if (std::exchange(failed, row.file) == row.file) throw DamagedLibrary(in_collection(error, collection));
    }
  }
}

std::shared_ptr<const Snapshot> Library::shared_snapshot(const std::vector<std::string>& names) {
  constexpr std::size_t most_shared = 256;
  const std::scoped_lock lock(shared_mutex_);
  std::optional<std::int64_t> revision;
  read([&](const Catalogue& catalogue) {
    if (catalogue.is_lasting()) revision = catalogue.revision();
  });
  if (!revision || revision != shared_revision_ || shared_.size() >= most_shared) {
    shared_.clear();
    shared_revision_ = revision;
    // A mapped file takes up the disk even after it is deleted.
    const std::scoped_lock segments_lock(segments_mutex_);
    forget_deleted_segments();
  }
  std::shared_ptr<const Snapshot>& shared = shared_[names];
  const auto is_cut = [](const SnapshotPart& part) { return part.segment->is_cut(); };
  if (!shared || std::any_of(shared->parts.begin(), shared->parts.end(), is_cut))
    shared = std::make_shared<Snapshot>(snapshot(names));
  return shared;
}

std::vector<CollectionSummary> Library::collections() {
  std::vector<CollectionSummary> summaries;
  read([&](const Catalogue& catalogue) {
    for (const CollectionRow& collection : catalogue.collections()) {
      CollectionSummary& summary = summaries.emplace_back(CollectionSummary{collection.name});
      for (const SegmentRow& row : catalogue.segments(collection.id)) {
        summary.games += row.games - row.superseded().size();
        summary.bytes += row.bytes;
        ++summary.segments;
      }
    }
  });
  return summaries;
}

std::vector<std::string> Library::segment_files(const std::vector<std::string>& names) {
  std::vector<CollectionId> scope;
  std::vector<std::string> files;
  for (const auto& [collection, row] : rows_of(names, scope)) files.push_back(row.file);
  return files;
}

SyncState Library::sync_state(const std::string& collection) {
  SyncState state;
  read([&](const Catalogue& catalogue) {
    if (const auto row = catalogue.find_collection(collection)) state = catalogue.sync_state(row->id);
  });
  return state;
}

bool Library::catalogue_is_sound() {
  bool is_sound = false;
  read([&](const Catalogue& catalogue) {
    const std::vector<std::string> files = catalogue.segment_files();
    is_sound = catalogue.faults().empty() && all_exist(files);
  });
  return is_sound;
}

bool Library::all_exist(const std::vector<std::string>& files) const {
  return std::all_of(files.begin(), files.end(), [&](const std::string& file) {
    return std::filesystem::exists(segment_directory() / file);
  });
}

CheckReport Library::check() {
  CheckReport report;
  std::vector<std::pair<std::string, SegmentRow>> rows;
  try {
    read([&](const Catalogue& catalogue) { report.faults = catalogue.faults(); });
    std::vector<CollectionId> scope;
    rows = rows_of({}, scope);
  } catch (const DamagedLibrary& error) {
    report.faults.emplace_back(error.what());
  }
  report.catalogue_is_damaged = !report.faults.empty();
  for (const auto& [collection, row] : rows) {
    try {
      const Segment segment(segment_directory() / row.file);
      segment.verify();
      if (segment.games() != row.games || segment.file_size() != row.bytes)
        segment.damaged("it is not the file that the catalogue describes");
      ++report.segments;
    } catch (const LibraryError& error) {
      if (!report.catalogue_is_damaged && !lists(row.file)) continue;
      report.faults.push_back(in_collection(error, collection));
      if (dynamic_cast<const DamagedLibrary*>(&error) != nullptr)
        report.damaged_collections.insert(collection);
    }
  }
  return report;
}

}  // namespace dejaboard
