// How Python's calls reach the engine: without the GIL, and so that Ctrl-C ends them.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <exception>
#include <functional>
#include <memory>
#include <optional>

#include "dejaboard/arrow.hpp"
#include "dejaboard/dejaboard.hpp"
#include "native/forking.hpp"

namespace dejaboard::python {

namespace nb = nanobind;

/// Has the thread that made it run Python's signal handlers now and then, whenever the engine asks its
/// `Stop`.
class SignalWatch {
 public:
  /// `look` is called in their place, with the GIL, and raises to end the work.
  explicit SignalWatch(std::function<void()> look = nullptr);

  const Stop& stop() const { return stop_; }
  /// Throws what a handler raised, if one did.
  void rethrow() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
  Stop stop_;
};

/// For work that asks its `Stop` often from the calling thread.
template <typename Work>
auto stoppable(const Work& work, const SignalWatch& watch = SignalWatch()) {
  try {
    const EngineCall call;
    auto result = work(watch.stop());
    watch.rethrow();
    return result;
  } catch (const Error&) {
    watch.rethrow();
    throw;
  }
}

/// For work that reports progress from any thread. `progress` is None, or is called on this thread with
/// `done`, `total`, `games` and `waiting_for`.
void reporting(const nb::object& progress, const std::function<void(const ProgressListener&)>& work);

/// Calls `write` with bytes, a megabyte or so at a time. `work` runs without the GIL.
void writing(const nb::object& write, const std::function<void(const Sink&, const Stop&)>& work);

inline nb::bytes bytes_of(std::string_view text) { return nb::bytes(text.data(), text.size()); }

/// A path among the words need not be UTF-8.
nb::object text_of(std::string_view words);
nb::list texts_of(const std::vector<std::string>& lines);

/// With a stream that `fill` has set up.
nb::capsule arrow_capsule(const std::function<void(ArrowArrayStream*)>& fill);

/// Raises the engine's errors as those of dejaboard.errors.
void translate_errors();

}  // namespace dejaboard::python
