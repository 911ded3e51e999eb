#include "cli/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "platform/process.hpp"

namespace dejaboard {
namespace {

[[noreturn]] void output_failed() {
  if (errno == EPIPE) throw ClosedPipe();
  throw std::system_error(errno, std::generic_category(), "cannot write the output");
}

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) output_failed();
}

void print_data(std::string_view text) {
  static const bool on_terminal = is_terminal(Stream::output);
  if (!on_terminal) return print(text);
  std::string lines(text);
  replace_all(lines, "\r\n", "\n");
  print(printable(lines, true));
}

void flush_output() {
  if (std::fflush(stdout) != 0) output_failed();
}

void to_stderr(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }
void print_note(std::string_view text) { to_stderr(printable(text) + "\n"); }
void print_error(std::string_view text) { print_note(fmt::format("dejaboard: {}", text)); }

void print_error(const Error& error) {
  // The pattern is an argument, and has no option.
  print_error(error.message(
      [](const Field& field) { return field.name == "pattern" ? "bad pattern" : flag_for(field); }));
}

void print_problems(const ImportReport& report, bool can_list_all) {
  for (const std::string& line : report.warnings.lines(flag_for)) print_note("warning: " + line);
  if (can_list_all && report.warnings.is_abridged()) print_note("Add --verbose to list every one.");
  for (const std::string& error : report.errors) print_error(error);
}

bool is_capable_terminal(Stream stream) { return is_terminal(stream) && environment("TERM") != "dumb"; }

TextStyle output_style() {
  return environment("NO_COLOR").empty() && is_capable_terminal(Stream::output) ? TextStyle::colour
                                                                                : TextStyle::plain;
}

std::string flag_for(const Field& field) {
  std::string flag = "--" + field.name;
  std::replace(flag.begin(), flag.end(), '_', '-');
  return flag;
}

std::string size_text(std::size_t bytes) {
  auto size = static_cast<double>(bytes);
  for (const char* unit : {"kB", "MB", "GB"}) {
    size /= 1000;
    if (size < 999.95) return fmt::format("{:.1f} {}", size, unit);
  }
  return fmt::format("{:.1f} TB", size / 1000);
}

void write_file(const std::filesystem::path& path, std::string_view content) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  const bool written =
      file != nullptr && std::fwrite(content.data(), 1, content.size(), file) == content.size();
  const bool closed = file != nullptr && std::fclose(file) == 0;
  if (!written || !closed)
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

Output::Output(const std::filesystem::path& path, bool binary, std::string_view binary_extension)
    : path_(path == "-" ? "" : path) {
  if (binary && path_.empty() && is_terminal(Stream::output)) {
    throw InputError(fmt::format("a {} would garble the terminal; add -o FILE",
                                 binary_extension == ".pdf" ? "PDF" : "PNG"));
  }
  // Other programs could not open such a file if it held text.
  constexpr std::string_view binary_extensions =
      ".png .pdf .eps .ps .rtf .epub .pptx .jpg .jpeg .gif .webp .bmp .tif .tiff .doc .docx .odt .xls .xlsx "
      ".ods .parquet .arrow "
      ".feather "
      ".zip .gz .bz2 .xz .zst .7z .cbh .cbv .si4 .si5 ";
  const std::string extension = to_lower(path_.extension().string());
  if (extension.size() > 1 && contains(binary_extensions, extension + " ") &&
      !(binary && extension == binary_extension)) {
    throw InputError(fmt::format(
        "{} would not be a real {} file; end its name in {}", printable(path_.string()), extension,
        binary ? binary_extension : ".txt, or choose a format with .pgn, .json, .svg or .png"));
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
