#include "visitors/account_store.hpp"

#include <cstddef>
#include <utility>
#include <vector>

#include "dejaboard/error.hpp"
#include "library/catalogue_reader.hpp"
#include "library/segment_files.hpp"
#include "platform/files.hpp"

namespace dejaboard::engine {
namespace {

std::vector<Snapshot::Source> map_all(const std::filesystem::path& directory, const std::string& collection) {
  for (std::vector<std::filesystem::path> tried;;) {
    std::vector<std::filesystem::path> files = files_in(Catalogue::segments_in(directory), ".seg");
    try {
      std::vector<Snapshot::Source> segments;
      segments.reserve(files.size());
      for (const std::filesystem::path& file : files) segments.push_back({{map_segment(file), collection}});
      return segments;
    } catch (const DamagedLibrary&) {
      // A download may have merged some segments since they were listed.
      if (std::exchange(tried, files) == files) throw;
    }
  }
}

}  // namespace

std::shared_ptr<Snapshot> read_account(const std::filesystem::path& directory, const Account& account) {
  if (!std::filesystem::exists(directory)) return nullptr;
  // This is read first, so that a download that ends meanwhile cannot make too few games look complete.
  const std::optional<CollectionRow> row = CatalogueReader(directory).read(
      [&](const Catalogue& catalogue) { return catalogue.find_collection(account.collection()); });
  std::vector<Snapshot::Source> segments = map_all(directory, account.collection());
  const std::vector<CollectionId> one_group(segments.size());
  auto snapshot = std::make_shared<Snapshot>(Snapshot::without_duplicates(std::move(segments), one_group));
  if (!row || row->is_partial) snapshot->partial.push_back(account.collection());
  return snapshot;
}

std::uint64_t disk_use(const std::filesystem::path& directory) {
  constexpr std::uint64_t block = 4096;
  std::uint64_t bytes = block;
  std::error_code gone;
  for (std::filesystem::recursive_directory_iterator entry(directory, gone), end; !gone && entry != end;
       entry.increment(gone)) {
    std::error_code not_a_file;
    const std::uintmax_t size = entry->file_size(not_a_file);
    bytes += not_a_file ? block : (size + block - 1) / block * block;
  }
  return bytes;
}

void mark_as_complete(const std::filesystem::path& directory) {
  const File mark(completion_mark(directory), File::Mode::lock);
  std::filesystem::last_write_time(completion_mark(directory), std::filesystem::file_time_type::clock::now());
}

std::optional<std::chrono::seconds> time_since_complete(const std::filesystem::path& directory) {
  std::error_code absent;
  const std::filesystem::file_time_type marked =
      std::filesystem::last_write_time(completion_mark(directory), absent);
  if (absent) return std::nullopt;
  return std::chrono::floor<std::chrono::seconds>(std::filesystem::file_time_type::clock::now() - marked);
}

}  // namespace dejaboard::engine
