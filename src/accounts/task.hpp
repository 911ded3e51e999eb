#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <type_traits>
#include <utility>

namespace dejaboard::engine {

template <typename Result>
struct TaskResult {
  void return_value(Result result) { value = std::move(result); }
  std::optional<Result> value;
};

template <>
struct TaskResult<void> {
  void return_void() {}
};

/// A coroutine, which runs at once and until it must wait. Downloads are coroutines because a browser cannot
/// block on the network. With a host that does block, a task has ended by the time that it is returned.
/// Destroying a task abandons its work.
///
/// GCC 12 miscompiles `co_await` in a condition, and temporaries that live across one. So each `co_await` is
/// a statement of its own, or initialises a variable, and its arguments are named.
template <typename Result = void>
class [[nodiscard]] Task {
 public:
  struct promise_type : TaskResult<Result> {  // NOLINT(readability-identifier-naming)
    struct ResumeWaiter : std::suspend_always {
      std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> ended) noexcept {
        return ended.promise().waiter;
      }
    };

    Task get_return_object() { return Task(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_never initial_suspend() { return {}; }
    ResumeWaiter final_suspend() noexcept { return {}; }
    void unhandled_exception() { error = std::current_exception(); }

    std::coroutine_handle<> waiter = std::noop_coroutine();
    std::exception_ptr error;
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Task& operator=(Task&&) = delete;
  ~Task() {
    if (handle_) handle_.destroy();
  }

  bool has_ended() const { return handle_.done(); }
  /// Returns what a task that has ended returned, or throws what it threw.
  Result result() {
    if (handle_.promise().error) std::rethrow_exception(handle_.promise().error);
    if constexpr (!std::is_void_v<Result>) return std::move(handle_.promise().value).value();
  }

  bool await_ready() const { return has_ended(); }
  void await_suspend(std::coroutine_handle<> waiter) { handle_.promise().waiter = waiter; }
  Result await_resume() { return result(); }

 private:
  explicit Task(std::coroutine_handle<promise_type> handle) : handle_(handle) {}

  std::coroutine_handle<promise_type> handle_;
};

}  // namespace dejaboard::engine
