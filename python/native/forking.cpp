#include "native/forking.hpp"

#include <condition_variable>
#include <mutex>

namespace dejaboard::python {
namespace {

thread_local bool is_in_engine = false;

/// Only a thread without the GIL may wait here.
class ForkGate {
 public:
  /// A thread that returns from a callback may hold a lock that the others need before they can leave. So it
  /// waits only for a fork that has begun.
  void enter(bool is_returning) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return (is_returning ? forks_begun_ : forks_wanted_) == 0; });
    ++threads_inside_;
    is_in_engine = true;
  }

  void leave() {
    const std::scoped_lock lock(mutex_);
    --threads_inside_;
    is_in_engine = false;
    changed_.notify_all();
  }

  void begin_fork() {
    std::unique_lock lock(mutex_);
    ++forks_wanted_;
    // A signal handler can fork in the middle of its own thread's search.
    changed_.wait(lock, [&] { return threads_inside_ == static_cast<int>(is_in_engine); });
    ++forks_begun_;
  }

  void end_fork() {
    const std::scoped_lock lock(mutex_);
    --forks_wanted_;
    --forks_begun_;
    changed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  int threads_inside_ = static_cast<int>(is_in_engine);
  int forks_wanted_ = 0;
  int forks_begun_ = 0;
};

/// Never deleted, because daemon threads outlive static objects, and a child's copy may be locked.
ForkGate* fork_gate = nullptr;

}  // namespace

EngineCall::EngineCall() : is_outermost_(!is_in_engine) {
  if (is_outermost_) fork_gate->enter(false);
}

EngineCall::~EngineCall() {
  if (is_outermost_) fork_gate->leave();
}

Callback::Leave::Leave() : was_in_engine(is_in_engine) {
  if (was_in_engine) fork_gate->leave();
}

Callback::Leave::~Leave() {
  if (was_in_engine) fork_gate->enter(true);
}

void make_forks_wait() {
  namespace nb = nanobind;
  const auto renew = [] { fork_gate = new ForkGate; };
  renew();
  nb::module_::import_("os").attr("register_at_fork")(
      nb::arg("before") = nb::cpp_function([] {
        const nb::gil_scoped_release others_may_run;
        fork_gate->begin_fork();
      }),
      nb::arg("after_in_parent") = nb::cpp_function([] { fork_gate->end_fork(); }),
      nb::arg("after_in_child") = nb::cpp_function(renew));
}

}  // namespace dejaboard::python
