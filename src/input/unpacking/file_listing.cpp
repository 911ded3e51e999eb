#include "input/unpacking/file_listing.hpp"

#include "base/text.hpp"

namespace dejaboard::engine {

bool is_clutter(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return name == ".git" || name == ".DS_Store" || name.starts_with("._") || name == "Thumbs.db" ||
         contains(path, "__MACOSX");
}

}  // namespace dejaboard::engine
