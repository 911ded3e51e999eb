#pragma once

#include <chrono>
#include <string>

#include "dejaboard/reports.hpp"

namespace dejaboard {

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
