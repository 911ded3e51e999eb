#include "cli/terminal.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "notation/text.hpp"
#include "notation/unicode.hpp"

namespace dejaboard {
namespace {

constexpr auto redraw_interval = std::chrono::milliseconds(100);

[[noreturn]] void output_failed() {
  if (errno == EPIPE) throw ClosedPipe();
  throw std::system_error(errno, std::generic_category(), "cannot write the output");
}

void to_stderr(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

bool is_capable_terminal(int descriptor) {
  const char* term = std::getenv("TERM");
  return ::isatty(descriptor) != 0 && (term == nullptr || std::string_view(term) != "dumb");
}

std::size_t terminal_columns() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 4 ? size.ws_col : 80;
}

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) output_failed();
}

void flush_output() {
  if (std::fflush(stdout) != 0) output_failed();
}

void print_note(std::string_view text) { to_stderr(printable(text) + "\n"); }
void print_error(std::string_view text) { print_note(fmt::format("dejaboard: {}", text)); }

void print_problems(const ImportReport& report, bool can_list_all) {
  for (const std::string& line : report.warnings.lines()) print_note("warning: " + line);
  if (can_list_all && report.warnings.is_abridged()) print_note("Add --verbose to list every one.");
  for (const std::string& error : report.errors) print_error(error);
}

TextStyle output_style() {
  const char* no_color = std::getenv("NO_COLOR");
  const bool wanted = no_color == nullptr || *no_color == '\0';
  return wanted && is_capable_terminal(STDOUT_FILENO) ? TextStyle::colour : TextStyle::plain;
}

std::string size_text(std::size_t bytes) {
  auto size = static_cast<double>(bytes);
  for (const char* unit : {"kB", "MB", "GB"}) {
    size /= 1000;
    if (size < 999.95) return fmt::format("{:.1f} {}", size, unit);
  }
  return fmt::format("{:.1f} TB", size / 1000);
}

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)),
      next_draw_(std::chrono::steady_clock::now() + redraw_interval),
      on_terminal_(is_capable_terminal(STDERR_FILENO)) {}

ProgressBar::~ProgressBar() {
  if (drawn_) to_stderr("\r\x1b[K");
}

void ProgressBar::show(const Progress& progress) {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + redraw_interval;
  if (!on_terminal_) {
    // A log should still say why nothing is happening.
    if (!progress.waiting_for.empty() && progress.waiting_for != last_wait_)
      print_note(label_ + ": " + progress.waiting_for);
    last_wait_ = progress.waiting_for;
    return;
  }
  std::string line = excerpt(label_, 30) + " ";
  if (progress.total > 0 && progress.waiting_for.empty()) {
    constexpr std::uint64_t width = 20;
    const std::uint64_t percent = std::min(progress.done, progress.total) * 100 / progress.total;
    line += fmt::format("[{:-<{}}] {:>3}% ", std::string(percent * width / 100, '#'), width, percent);
  }
  line += progress.waiting_for.empty() ? counted(progress.games, "game") : progress.waiting_for;
  to_stderr("\r" + printable(excerpt(line, terminal_columns() - 2)) + "\x1b[K");
  drawn_ = true;
}

}  // namespace dejaboard
