#pragma once

#include <chrono>
#include <string>

#include "dejaboard/reports.hpp"

namespace dejaboard {

/// A bar on standard error, if that is a terminal. It clears itself. A log gets a line for each wait instead,
/// however short, so that what it holds does not depend on the machine's speed.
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

 private:
  void log_wait(const std::string& reason);
  void draw(const Progress& progress);

  std::string label_;
  std::chrono::steady_clock::time_point next_draw_;
  std::string last_wait_;
  bool on_terminal_;
  bool drawn_ = false;
};

}  // namespace dejaboard
