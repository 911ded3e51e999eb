#include "cli/progress_bar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/terminal.hpp"

namespace dejaboard {
namespace {

constexpr auto redraw_interval = std::chrono::milliseconds(100);

}  // namespace

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)),
      next_draw_(std::chrono::steady_clock::now() + redraw_interval),
      on_terminal_(is_capable_terminal(Stream::error)) {}

ProgressBar::~ProgressBar() { clear(); }

void ProgressBar::clear() {
  if (std::exchange(drawn_, false)) to_stderr("\r\x1b[K");
}

ProgressListener ProgressBar::migration_listener() {
  return [this, show = listener()](const Progress& progress) {
    show(progress);
    if (progress.total > 0 && progress.done == progress.total) clear();
  };
}

void ProgressBar::log_wait(const std::string& reason) {
  if (!reason.empty() && reason != last_wait_) print_note(label_ + ": " + reason);
  last_wait_ = reason;
}

void ProgressBar::draw(const Progress& progress) {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + redraw_interval;
  std::string line = excerpt(label_, 30) + " ";
  if (progress.total > 0) {
    constexpr std::uint64_t width = 20;
    const std::uint64_t percent = std::min(progress.done, progress.total) * 100 / progress.total;
    // A sentence leaves no room for the bar.
    if (progress.waiting_for.empty())
      line += fmt::format("[{:-<{}}] ", std::string(percent * width / 100, '#'), width);
    line += fmt::format("{:>3}% ", percent);
  }
  line += progress.waiting_for.empty() ? counted(progress.games, "game") : progress.waiting_for;
  to_stderr("\r" + printable(excerpt(line, terminal_columns() - 2)) + "\x1b[K");
  drawn_ = true;
}

}  // namespace dejaboard
