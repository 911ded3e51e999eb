#include "ingest/collection_name.hpp"

#include <filesystem>

#include "notation/text.hpp"
#include "notation/unicode.hpp"

namespace dejaboard {
namespace {

bool has_extension_among(const std::filesystem::path& name, std::string_view list) {
  return name.has_extension() && contains(list, to_lower(name.extension().string()) + " ");
}

std::string fit_to_show(const std::filesystem::path& name) {
  return name.empty() ? "games" : printable(name.string());
}

}  // namespace

std::string collection_name_for_file(const std::string& name) {
  const std::filesystem::path stem = std::filesystem::path(name).stem();
  const bool has_two = has_extension_among(name, ".gz .bz2 .xz .zst .zstd .zip ") &&
                       has_extension_among(stem, ".pgn .json .ndjson .jsonl .txt .tar ");
  return fit_to_show(has_two ? stem.stem() : stem);
}

std::string collection_name_for_path(const std::string& path) {
  if (path == "-") return "stdin";
  std::filesystem::path name = std::filesystem::absolute(path).lexically_normal();
  name = name.has_filename() ? name.filename() : name.parent_path().filename();
  std::error_code unreadable;
  return std::filesystem::is_directory(path, unreadable) ? fit_to_show(name)
                                                         : collection_name_for_file(name.string());
}

}  // namespace dejaboard
