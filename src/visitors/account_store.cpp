#include "visitors/account_store.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "dejaboard/error.hpp"
#include "library/catalogue_reader.hpp"
#include "library/segment_files.hpp"

namespace dejaboard::engine {
namespace {

/// What an account's catalogue says at one moment.
struct Listing {
  std::vector<std::string> blobs;
  bool is_partial = true;
};

Listing list_account(const std::filesystem::path& directory, const std::string& collection) {
  return CatalogueReader(directory).read([&](const Catalogue& catalogue) {
    Listing listing;
    if (const std::optional<CollectionRow> own = catalogue.find_collection(collection)) {
      listing.is_partial = own->is_partial;
      for (const SegmentRow& row : catalogue.segments(own->id)) listing.blobs.push_back(row.blob);
    }
    return listing;
  });
}

std::shared_ptr<Snapshot> map_account(const std::filesystem::path& directory, const std::string& collection,
                                      const Listing& listing) {
  std::vector<Snapshot::Source> segments;
  segments.reserve(listing.blobs.size());
  for (const std::string& blob : listing.blobs)
    segments.push_back({{map_segment(Catalogue::segments_in(directory) / blob), collection}});
  const std::vector<CollectionId> one_group(segments.size());
  auto snapshot = std::make_shared<Snapshot>(Snapshot::without_duplicates(std::move(segments), one_group));
  if (listing.is_partial) snapshot->partial.push_back(collection);
  return snapshot;
}

}  // namespace

std::shared_ptr<Snapshot> read_account(const std::filesystem::path& directory, const Account& account) {
  for (std::vector<std::string> tried; std::filesystem::exists(directory);) {
    const Listing listing = list_account(directory, account.collection());
    try {
      return map_account(directory, account.collection(), listing);
    } catch (const DamagedLibrary&) {
      // A download may have merged some segments since they were listed.
      if (std::exchange(tried, listing.blobs) == listing.blobs) throw;
    }
  }
  return nullptr;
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

}  // namespace dejaboard::engine
