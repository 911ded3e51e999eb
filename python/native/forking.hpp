// Makes `os.fork` safe while other threads search. A child has only the thread that forked, so a lock that
// another thread held at that moment, in the engine or in SQLite, would never be released. A fork therefore
// waits until no other thread is in the engine.
#pragma once

#include <nanobind/nanobind.h>

namespace dejaboard::python {

/// Releases the GIL, and keeps other threads from forking, while it lives. It lets a waiting fork go first.
class EngineCall {
 public:
  EngineCall();
  EngineCall(const EngineCall&) = delete;
  EngineCall& operator=(const EngineCall&) = delete;
  ~EngineCall();

 private:
  nanobind::gil_scoped_release others_may_run_;
  bool is_outermost_;
};

/// Takes the GIL for a callback of the engine, and allows forks meanwhile: the callback may be waiting for a
/// child that is yet to be forked, or for a call that has let a fork go first.
class Callback {
 public:
  Callback() = default;

 private:
  struct Leave {
    Leave();
    Leave(const Leave&) = delete;
    Leave& operator=(const Leave&) = delete;
    ~Leave();

    bool was_in_engine;
  };

  Leave leave_;
  nanobind::gil_scoped_acquire held_;
};

void make_forks_wait();

}  // namespace dejaboard::python
