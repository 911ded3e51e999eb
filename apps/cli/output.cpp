#include "cli/output.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "cli/terminal.hpp"
#include "platform/process.hpp"

namespace dejaboard {

void write_file(const std::filesystem::path& path, std::string_view content) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  const bool written =
      file != nullptr && std::fwrite(content.data(), 1, content.size(), file) == content.size();
  const bool closed = file != nullptr && std::fclose(file) == 0;
  if (!written || !closed)
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

Output::Output(const std::filesystem::path& path, bool binary) : path_(path == "-" ? "" : path) {
  if (binary && path_.empty() && is_terminal(Stream::output)) {
    throw InputError("a PNG would garble the terminal; add -o FILE");
  }
}

TextStyle Output::style() const { return path_.empty() ? output_style() : TextStyle::plain; }

void Output::write(std::string_view text) {
  if (path_.empty()) return print(text);
  held_ += text;
}

void Output::write_data(std::string_view text) { path_.empty() ? print_data(text) : write(text); }

void Output::finish() {
  if (path_.empty()) return flush_output();
  write_file(path_, held_);
}

}  // namespace dejaboard
