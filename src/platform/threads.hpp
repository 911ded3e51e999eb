// Limits on the threads that base/parallel.hpp uses.
#pragma once

#include <cstddef>
#include <memory>

#include "base/parallel.hpp"

namespace dejaboard {

/// Keeps all parallel work of the process to `count` threads, until the result is destroyed.
std::shared_ptr<void> limit_threads(std::size_t count);

/// Keeps the parallel work that this thread starts to `count` threads; zero lifts that limit. Returns the
/// former count.
std::size_t set_thread_share(std::size_t count);

}  // namespace dejaboard
