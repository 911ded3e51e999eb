// A store's catalogue as JSON, in which a browser keeps its library and a static site publishes one.
// docs/library.md describes it, and released libraries depend on it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "collection/memory_store.hpp"

namespace dejaboard::engine {

struct CatalogueFile {
  MemoryStore::Catalogue catalogue{};
  /// For a published library: its motifs.txt, and the result of `Games::examples`.
  std::string motifs{};
  std::vector<std::string> examples{};
};

std::string catalogue_json(const CatalogueFile& file);
/// Throws `DamagedLibrary`, or `LibraryError` if it is from a newer version.
CatalogueFile parse_catalogue(std::string_view json);

}  // namespace dejaboard::engine
