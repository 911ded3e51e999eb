#include "library/directory_store.hpp"

#include <algorithm>
#include <map>
#include <system_error>

#include "library/motif_index_files.hpp"
#include "library/segment_files.hpp"

namespace dejaboard::engine {
namespace {

Contents read_contents(const Catalogue& catalogue, const std::vector<std::string>& names) {
  Contents contents{.has_stale_overlaps = !catalogue.marked_as_removed().empty()};
  if (names.empty()) {
    contents.collections = catalogue.collections();
    contents.segments = catalogue.segments();
  }
  std::map<CollectionId, CollectionRow> named;
  for (const std::string& name : names) {
    if (const std::optional<CollectionRow> row = catalogue.find_collection(name)) named[row->id] = *row;
  }
  for (const auto& [id, collection] : named) {
    contents.collections.push_back(collection);
    for (SegmentRow& row : catalogue.segments(id)) contents.segments.push_back(std::move(row));
  }
  return contents;
}

}  // namespace

Contents DirectoryStore::contents(const std::vector<std::string>& names) {
  Contents found =
      catalogue_.read([&](const Catalogue& catalogue) { return read_contents(catalogue, names); });
  const auto is_old = [](const SegmentRow& row) { return row.format != format::version; };
  for (const SegmentRow& row : found.segments) {
    if (!is_old(row)) continue;
    const char* cause = all_exist({row.blob})
                            ? " is damaged or unreadable, so it cannot be brought up to this version's format"
                            : " is missing";
    found.unreadable.push_back({row, (segment_directory() / row.blob).string() + cause});
  }
  std::erase_if(found.segments, is_old);
  return found;
}

SyncState DirectoryStore::sync_state(CollectionId collection) {
  return catalogue_.read([&](const Catalogue& catalogue) { return catalogue.sync_state(collection); });
}

std::uint64_t DirectoryStore::revision() {
  const std::scoped_lock guard(revision_mutex_);
  if (const CatalogueReader::Revision now = catalogue_.revision(); std::exchange(last_seen_, now) != now)
    ++revision_;
  return revision_;
}

std::vector<std::string> DirectoryStore::blobs(BlobKind kind) {
  std::vector<std::string> names;
  for (const std::filesystem::path& path : files_in(directory_for(kind, directory_), extension_for(kind)))
    names.push_back(path.filename());
  return names;
}

Blob DirectoryStore::open(BlobKind kind, const std::string& name) {
  Blob blob = map_blob(directory_for(kind, directory_) / name);
  if (kind == BlobKind::segment) blob.bytes = with_motif_index_files(std::move(blob.bytes), directory_, name);
  return blob;
}

File DirectoryStore::open_lock_file(const std::string& purpose) {
  // This throws for a damaged library, or one from a newer version.
  catalogue_.revision();
  create_library_directory(directory_);
  return {directory_ / (purpose + ".lock"), File::Mode::lock};
}

std::unique_ptr<DirectoryLock> DirectoryStore::lock_directory(const std::function<void()>& on_wait) {
  return std::make_unique<DirectoryLock>(directory_, open_lock_file("write"), on_wait);
}

bool DirectoryStore::catalogue_is_valid() {
  return catalogue_.read([&](const Catalogue& catalogue) {
    return catalogue.faults().empty() && all_exist(blobs_of(catalogue.segments()));
  });
}

bool DirectoryStore::all_exist(const std::vector<std::string>& segment_files) const {
  return std::all_of(segment_files.begin(), segment_files.end(), [&](const std::string& file) {
    std::error_code unknown;
    return std::filesystem::exists(segment_directory() / file, unknown) || unknown;
  });
}

std::vector<std::filesystem::path> DirectoryStore::orphans() {
  return orphan_segments(segment_directory(), catalogue_.read(&Catalogue::segment_files));
}

}  // namespace dejaboard::engine
