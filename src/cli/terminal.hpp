#pragma once

#include <chrono>
#include <stdexcept>
#include <string>
#include <string_view>

#include "ingest/importer.hpp"
#include "picture/text_board.hpp"

namespace dejaboard {

/// Whoever read the output has gone, as `head` does.
class ClosedPipe : public std::exception {};

/// Results. These throw `ClosedPipe`, or `std::system_error` when the disk is full.
void print(std::string_view text);
void flush_output();

/// One line on standard error, with control characters made harmless.
void print_note(std::string_view text);
void print_error(std::string_view text);
/// The warnings, then the errors.
void print_problems(const ImportReport& report, bool can_list_all);

TextStyle output_style();

/// "1.5 MB".
std::string size_text(std::size_t bytes);

/// A bar on standard error, if that is a terminal. It clears itself.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  ProgressListener listener() {
    return [this](const Progress& progress) { show(progress); };
  }

 private:
  void show(const Progress& progress);

  std::string label_;
  std::chrono::steady_clock::time_point next_draw_;
  std::string last_wait_;
  bool on_terminal_;
  bool drawn_ = false;
};

}  // namespace dejaboard
