#include "native/archive.hpp"

#include <memory>

namespace dejaboard::engine {

std::unique_ptr<Archive> Archive::open(SourcePtr source, Kind kind) {
  return std::unique_ptr<Archive>(
      module_entry<decltype(dejaboard_new_archive)>("dejaboard_new_archive")(source, kind));
}

}  // namespace dejaboard::engine
