#pragma once

#include <chrono>
#include <string>

#include "dejaboard/reports.hpp"

namespace dejaboard {

/// Draws a bar on standard error if that is a terminal, and clears it when destroyed. Otherwise it logs one
/// line for each wait, however short, so that a log does not depend on the machine's speed.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  ProgressListener listener() {
    return
        [this](const Progress& progress) { on_terminal_ ? draw(progress) : log_wait(progress.waiting_for); };
  }

  /// For `Library`. It clears the bar as soon as a migration ends, since the command prints after that.
  ProgressListener migration_listener();

 private:
  void clear();
  void log_wait(const std::string& reason);
  void draw(const Progress& progress);

  std::string label_;
  std::chrono::steady_clock::time_point next_draw_;
  std::string last_wait_;
  bool on_terminal_;
  bool drawn_ = false;
};

}  // namespace dejaboard
