#include <filesystem>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/library.hpp"

namespace dejaboard {

std::string collection_name_for_file(const std::string& name) {
  const auto has_extension_among = [](const std::filesystem::path& path, std::string_view list) {
    return path.has_extension() && contains(list, to_lower(path.extension().string()) + " ");
  };
  std::filesystem::path stem = std::filesystem::path(name).stem();
  if (has_extension_among(name, ".gz .bz2 .xz .zst .zstd .zip ") &&
      has_extension_among(stem, ".pgn .json .ndjson .jsonl .txt .tar "))
    stem = stem.stem();
  return stem.empty() ? "games" : printable(stem.string());
}

}  // namespace dejaboard
