#include "browser/published_library.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "api/forms/catalogue.hpp"
#include "browser/page_bytes.hpp"

namespace dejaboard::engine {

class PublishedLibrary::File : public PageBytes {
 public:
  using PageBytes::PageBytes;

  Fetching fetching() const override { return Fetching::by_page; }
  void expect(std::size_t offset, std::size_t size) const override { wanted.add(offset, offset + size); }
  void fetch(std::size_t offset, std::size_t size) const override {
    if (present().gaps_in(offset, offset + size).empty()) return;
    if (is_on_device()) return PageBytes::fetch(offset, size);
    expect(offset, size);
    throw NotFetched();
  }

  mutable RangeSet wanted;
};

PublishedLibrary::PublishedLibrary(Page& page, std::string_view catalogue) {
  CatalogueFile parsed = catalogue.empty() ? CatalogueFile() : parse_catalogue(catalogue);
  MemoryStore::Blobs blobs;
  for (const SegmentRow& row : parsed.catalogue.contents.segments) {
    files_[row.blob] = std::make_shared<File>(page, row.blob, row.bytes);
    blobs[row.blob] = {"this site's file " + row.blob, files_[row.blob]};
  }
  const auto store = std::make_shared<MemoryStore>();
  store->restore(std::move(parsed.catalogue), {{BlobKind::segment, std::move(blobs)}});
  reader_ = std::make_unique<StoreReader>(store);
  motifs_ = std::make_shared<LibraryMotifs>([text = std::move(parsed.motifs)] {
    return text.empty() ? std::nullopt : std::optional(MotifFile{"motifs.txt", text});
  });
}

std::shared_ptr<const Snapshot> PublishedLibrary::snapshot(const std::vector<std::string>& names) {
  const std::vector<SegmentRow> rows = reader_->contents(names).segments;
  fetching_together(rows.size(), [&](std::size_t number) { reader_->open_segment(rows[number]); });
  return reader_->shared_snapshot(names);
}

std::vector<PublishedLibrary::Range> PublishedLibrary::missing(std::size_t granule) const {
  // Progress is shown, and fetched parts are kept, one request at a time.
  constexpr std::size_t longest = std::size_t{2} << 20U;
  std::vector<Range> ranges;
  for (const auto& [name, file] : files_) {
    RangeSet widened;
    for (const auto& [first, last] : file->wanted) {
      for (const RangeSet::Range& gap : file->present().gaps_in(first, last)) {
        const auto [begin, end] = file->around(gap, granule);
        widened.add(begin, end);
      }
    }
    for (const auto& [first, last] : widened) {
      for (auto [begin, end] : file->present().gaps_in(first, last)) {
        for (; begin < end; begin += longest) ranges.push_back({name, begin, std::min(end, begin + longest)});
      }
    }
  }
  return ranges;
}

void PublishedLibrary::forget_missing() {
  for (const auto& [name, file] : files_) file->wanted = {};
}

void PublishedLibrary::supply(const std::string& file, std::size_t offset, std::string_view bytes) {
  files_.at(file)->supply(offset, bytes);
}

}  // namespace dejaboard::engine
