#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "browser/page.hpp"
#include "collection/memory_store.hpp"
#include "collection/store_reader.hpp"

namespace dejaboard::engine {

/// A visitor's own library, which the page keeps in the browser's storage. Saving there is asynchronous, so a
/// writer changes this copy in memory, and the page then saves all the changes in one transaction. It holds a
/// lock from `load` to the end of that, which keeps other tabs from writing.
class KeptLibrary {
 public:
  /// By name.
  using BlobSizes = std::map<std::string, std::size_t>;

  struct Changes {
    std::string catalogue;
    /// All that it has.
    std::vector<CollectionId> collections{};
    /// Their labels are their names.
    std::vector<Blob> added{};
    std::vector<std::string> removed{};
  };

  explicit KeptLibrary(Page& page);

  /// Makes this the library that the page has saved. An empty catalogue is an empty library. A collection
  /// that is not among `collections` is removed, since a page that has no room can delete its id but cannot
  /// save a catalogue.
  void load(std::string_view catalogue, const BlobSizes& blobs, const std::set<CollectionId>& collections);
  /// Returns what has changed since `load` or the last call. If the page fails to save it, it must load
  /// again.
  std::optional<Changes> take_changes();

  StoreReader& reader() { return reader_; }
  MemoryStore& store() { return *store_; }

 private:
  Page& page_;
  std::shared_ptr<MemoryStore> store_ = std::make_shared<MemoryStore>();
  StoreReader reader_{store_};
  /// The blobs that the page has.
  MemoryStore::Blobs saved_;
  std::uint64_t saved_revision_ = 0;
};

}  // namespace dejaboard::engine
