#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dejaboard/options.hpp"

namespace dejaboard::engine {

struct ListedFile {
  /// What messages call it.
  std::string name;
  std::filesystem::path path;
  /// Unknown for a pipe.
  std::optional<std::uint64_t> size;
  /// Why it cannot be read, if listing it has shown that.
  std::string error{};
};

/// Returns the file at `input.path`, or all the files below it, sorted, if it is a directory. The program
/// that hosts the core defines this: see native/input_files.cpp.
std::vector<ListedFile> list_files(const Input& input);

/// Whether the path is of something that file managers and version control leave among a user's files, such
/// as `.DS_Store`.
bool is_clutter(std::string_view path);

}  // namespace dejaboard::engine
