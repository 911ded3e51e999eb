#include "library/segment_files.hpp"

#include <algorithm>
#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <system_error>
#include <vector>

#include "dejaboard/error.hpp"
#include "platform/files.hpp"
#include "platform/mapped_file.hpp"

namespace dejaboard::engine {
namespace {

/// Returns `a1b2` for `a1b2-000003.seg`.
std::string batch_of(const std::filesystem::path& file) {
  const std::string name = file.stem().string();
  return name.substr(0, name.find('-'));
}

std::set<std::string> unfinished_batches(const std::filesystem::path& directory) {
  std::set<std::string> batches;
  for (const std::filesystem::path& path : files_in(directory, ".tmp")) batches.insert(batch_of(path));
  return batches;
}

}  // namespace

Blob map_blob(const std::filesystem::path& path) {
  std::error_code unknown;
  try {
    return {path.string(), std::make_shared<MappedFile>(path)};
  } catch (const LibraryError&) {
    if (!std::filesystem::exists(path, unknown) && !unknown)
      throw DamagedLibrary(path.string() + " is missing");
    throw;
  }
}

SegmentPtr map_segment(const std::filesystem::path& path) {
  return std::make_shared<Segment>(path, map_blob(path).bytes);
}

std::vector<std::filesystem::path> orphan_segments(const std::filesystem::path& directory,
                                                   const std::vector<std::string>& listed) {
  std::vector<std::filesystem::path> orphans = files_in(directory, ".seg");
  std::erase_if(orphans, [&](const std::filesystem::path& path) {
    return std::binary_search(listed.begin(), listed.end(), path.filename().native());
  });
  if (orphans.empty()) return orphans;
  const std::set<std::string> unfinished = unfinished_batches(directory);
  std::erase_if(orphans,
                [&](const std::filesystem::path& path) { return unfinished.contains(batch_of(path)); });
  return orphans;
}

void delete_unfinished_batches(const std::filesystem::path& directory) {
  const std::set<std::string> unfinished = unfinished_batches(directory);
  if (unfinished.empty()) return;
  // The temporary files go last, since they are what marks the others.
  for (const char* extension : {".seg", ".tmp"}) {
    for (const std::filesystem::path& path : files_in(directory, extension)) {
      if (unfinished.contains(batch_of(path))) remove_if_possible(path);
    }
  }
}

}  // namespace dejaboard::engine
