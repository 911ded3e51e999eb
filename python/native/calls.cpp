#include "native/calls.hpp"

#include <array>
#include <atomic>
#include <chrono>
#include <future>
#include <mutex>
#include <system_error>
#include <thread>

namespace dejaboard::python {
namespace {

constexpr std::chrono::milliseconds look_interval(50);

void run_signal_handlers() {
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

void set_error(const char* kind, const Error& error) {
  const nb::object type = nb::module_::import_("dejaboard.errors").attr(kind);
  const nb::object field = error.field().empty() ? nb::none() : nb::cast(error.field());
  PyErr_SetObject(type.ptr(), type(text_of(error.what()), code_name(error.code()), field).ptr());
}

}  // namespace

nb::object text_of(std::string_view words) { return bytes_of(words).attr("decode")("utf-8", "replace"); }

nb::list texts_of(const std::vector<std::string>& lines) {
  nb::list texts;
  for (const std::string& line : lines) texts.append(text_of(line));
  return texts;
}

struct SignalWatch::State {
  std::thread::id thread = std::this_thread::get_id();
  Stop::Clock::time_point next_look = Stop::Clock::now() + look_interval;
  std::function<void()> handler = run_signal_handlers;
  std::exception_ptr raised;
  std::atomic<bool> has_raised = false;

  bool look() {
    if (has_raised || std::this_thread::get_id() != thread || Stop::Clock::now() < next_look)
      return has_raised;
    try {
      const nb::gil_scoped_acquire held;
      handler();
    } catch (const nb::python_error&) {
      raised = std::current_exception();
      has_raised = true;
    }
    next_look = Stop::Clock::now() + look_interval;
    return has_raised;
  }
};

SignalWatch::SignalWatch(std::function<void()> look)
    : state_(std::make_shared<State>()), stop_{.is_abandoned = [state = state_] { return state->look(); }} {
  if (look) state_->handler = std::move(look);
}

void SignalWatch::rethrow() const {
  if (state_->has_raised) std::rethrow_exception(state_->raised);
}

void reporting(const nb::object& progress, const std::function<void(const ProgressListener&)>& work) {
  std::mutex mutex;
  Progress latest;
  std::atomic<bool> is_cancelled = false;
  const ProgressListener listener = [&](const Progress& now) {
    if (is_cancelled) throw Error(ErrorCode::cancelled, "it was interrupted");
    const std::scoped_lock lock(mutex);
    latest = now;
  };
  std::future<void> outcome = std::async(std::launch::async, work, listener);
  const auto has_ended = [&] {
    const nb::gil_scoped_release others_may_run;
    return outcome.wait_for(look_interval) == std::future_status::ready;
  };
  try {
    for (bool ended = false; !ended;) {
      ended = has_ended();
      run_signal_handlers();
      std::unique_lock lock(mutex);
      const Progress now = latest;
      lock.unlock();
      if (!progress.is_none()) progress(now.done, now.total, now.games, now.waiting_for);
    }
  } catch (const nb::python_error&) {
    is_cancelled = true;
    while (!has_ended()) continue;
    throw;
  }
  outcome.get();
}

void writing(const nb::object& write, const std::function<void(const Sink&, const Stop&)>& work) {
  constexpr std::size_t chunk_size = std::size_t{1} << 20U;
  std::string chunk;
  const auto flush = [&] {
    const Callback callback;
    run_signal_handlers();
    write(bytes_of(chunk));
    chunk.clear();
  };
  stoppable([&](const Stop& stop) {
    work(
        [&](std::string_view text) {
          if (chunk.append(text).size() >= chunk_size) flush();
        },
        stop);
    return true;
  });
  flush();
}

nb::capsule arrow_capsule(const std::function<void(ArrowArrayStream*)>& fill) {
  auto stream = std::make_unique<ArrowArrayStream>();
  fill(stream.get());
  return {stream.release(), "arrow_array_stream", [](void* pointer) noexcept {
            const std::unique_ptr<ArrowArrayStream> unread(static_cast<ArrowArrayStream*>(pointer));
            if (unread->release != nullptr) unread->release(unread.get());
          }};
}

void translate_errors() {
  nb::register_exception_translator([](const std::exception_ptr& thrown, void*) {
    try {
      std::rethrow_exception(thrown);
    } catch (const InputError& error) {
      set_error("InputError", error);
    } catch (const DamagedLibrary& error) {
      set_error("DamagedLibrary", error);
    } catch (const LibraryError& error) {
      set_error("LibraryError", error);
    } catch (const Error& error) {
      set_error(error.code() == ErrorCode::timed_out ? "TimedOut" : "Error", error);
    } catch (const std::system_error& error) {
      PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.code().value(), error.what()).ptr());
    }
  });
}

}  // namespace dejaboard::python
