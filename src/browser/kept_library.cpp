#include "browser/kept_library.hpp"

#include <utility>

#include "api/forms/catalogue.hpp"
#include "browser/page_bytes.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::string_view segment_suffix = ".seg";

BlobKind kind_of(const std::string& name) {
  return name.ends_with(segment_suffix) ? BlobKind::segment : BlobKind::index;
}

/// The index of duplicates reads its blobs without asking for ranges.
class WholeBytes : public PageBytes {
 public:
  using PageBytes::PageBytes;

  std::string_view view() const override {
    fetch(0, PageBytes::view().size());
    return PageBytes::view();
  }
};

std::shared_ptr<const Bytes> kept_bytes(Page& page, const std::string& name, std::size_t size) {
  if (kind_of(name) == BlobKind::index) return std::make_shared<WholeBytes>(page, name, size);
  return std::make_shared<PageBytes>(page, name, size);
}

}  // namespace

KeptLibrary::KeptLibrary(Page& page) : page_(page) {
  store_->name_blobs_with([&page](BlobKind kind) {
    return page.random_name().append(kind == BlobKind::segment ? segment_suffix : ".idx");
  });
}

void KeptLibrary::load(std::string_view catalogue, const BlobSizes& blobs,
                       const std::set<CollectionId>& collections) {
  MemoryStore::Catalogue parsed =
      catalogue.empty() ? MemoryStore::Catalogue() : parse_catalogue(catalogue).catalogue;
  MemoryStore::Blobs all;
  std::map<BlobKind, MemoryStore::Blobs> by_kind;
  for (const auto& [name, size] : blobs) {
    // A blob never changes, so what has been read of it stays good.
    all[name] = saved_.contains(name) ? saved_[name] : Blob{name, kept_bytes(page_, name, size)};
    by_kind[kind_of(name)][name] = all[name];
  }
  store_->restore(std::move(parsed), std::move(by_kind));
  for (const CollectionRow& row : store_->contents({}).collections) {
    if (!collections.contains(row.id)) store_->lock({})->remove_collection(row.id);
  }
  saved_ = std::move(all);
  saved_revision_ = store_->revision();
}

std::optional<KeptLibrary::Changes> KeptLibrary::take_changes() {
  if (std::exchange(saved_revision_, store_->revision()) == store_->revision()) return std::nullopt;
  Changes changes{catalogue_json({store_->catalogue()})};
  for (const CollectionRow& row : store_->contents({}).collections) changes.collections.push_back(row.id);
  MemoryStore::Blobs all;
  for (const BlobKind kind : {BlobKind::segment, BlobKind::index}) {
    for (const std::string& name : store_->blobs(kind)) {
      all[name] = store_->open(kind, name);
      if (saved_.erase(name) == 0) changes.added.push_back(all[name]);
    }
  }
  for (const auto& [name, blob] : std::exchange(saved_, std::move(all))) changes.removed.push_back(name);
  return changes;
}

}  // namespace dejaboard::engine
