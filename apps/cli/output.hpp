#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "dejaboard/options.hpp"

namespace dejaboard {

/// Throws `std::system_error`, naming the file.
void write_file(const std::filesystem::path& path, std::string_view content);

/// Standard output, or a file that is left untouched until the whole result is there.
class Output {
 public:
  /// An empty path, or `-`, is standard output. Throws `InputError` for binary data bound for a terminal.
  Output(const std::filesystem::path& path, bool binary);

  TextStyle style() const;
  void write(std::string_view text);
  /// See `print_data`.
  void write_data(std::string_view text);
  void finish();

 private:
  std::filesystem::path path_;
  std::string held_;
};

}  // namespace dejaboard
