#pragma once

#include <cstddef>
#include <functional>

#include "dejaboard/stop.hpp"

namespace dejaboard {

/// Counts work and checks a `Stop` each time enough has been done, for loops whose steps are too short to
/// read the clock in each. For one thread. The `Stop` must outlive it.
class StopMeter {
 public:
  /// `interval` is the work between two checks, in the caller's units. Aim for about a millisecond.
  StopMeter(const Stop& stop, std::size_t interval) : stop_(stop), interval_(interval) {}
  StopMeter(Stop&&, std::size_t) = delete;

  /// Throws what `Stop::check` throws.
  void add(std::size_t work = 1) {
    work_ += work;
    if (work_ < interval_) return;
    work_ = 0;
    stop_.check();
  }

  /// Wraps a comparison so that each call counts as one unit of work, which makes a long sort stoppable.
  template <typename Less = std::less<>>
  auto counting(Less less = {}) {
    return [this, less](const auto& a, const auto& b) {
      add();
      return less(a, b);
    };
  }

 private:
  const Stop& stop_;
  std::size_t interval_;
  std::size_t work_ = 0;
};

}  // namespace dejaboard
