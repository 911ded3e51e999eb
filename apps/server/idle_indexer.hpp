#pragma once

#include <thread>

#include "dejaboard/library.hpp"
#include "server/scheduler.hpp"

namespace dejaboard {

/// Builds the library's motif indexes while the server has nothing else to do. Any request interrupts it.
class IdleIndexer {
 public:
  /// `scheduler` must outlive this.
  IdleIndexer(Library library, const Scheduler& scheduler);

 private:
  std::jthread thread_;
};

}  // namespace dejaboard
