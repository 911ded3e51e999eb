#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "dejaboard/error.hpp"
#include "dejaboard/options.hpp"
#include "dejaboard/reports.hpp"
#include "platform/process.hpp"

namespace dejaboard {

/// Whoever read the output has gone, as `head` does.
class ClosedPipe : public std::exception {};

/// Results. These throw `ClosedPipe`, or `std::system_error` when the disk is full.
void print(std::string_view text);
/// For PGN, JSON and CSV, which keep a game's text whole: only a terminal gets it without control characters.
void print_data(std::string_view text);
void flush_output();

void to_stderr(std::string_view text);
/// One line on standard error, with control characters made harmless.
void print_note(std::string_view text);
void print_error(std::string_view text);
void print_error(const Error& error);
/// The warnings, then the errors.
void print_problems(const ImportReport& report, bool can_list_all);

bool is_capable_terminal(Stream stream);
TextStyle output_style();

/// The option that sets a field: `--min-elo`.
std::string flag_for(const Field& field);

/// "1.5 MB".
std::string size_text(std::size_t bytes);

/// Throws `std::system_error`, naming the file.
void write_file(const std::filesystem::path& path, std::string_view content);

/// Standard output, or a file that is left untouched until the whole result is there.
class Output {
 public:
  /// An empty path, or `-`, is standard output. Throws `InputError` for a PNG or a PDF (`binary`) bound for a
  /// terminal, and for a name that promises another kind of file, such as `x.docx`.
  Output(const std::filesystem::path& path, bool binary, std::string_view binary_extension = ".png");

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
