#include <fmt/format.h>

#include <chrono>
#include <locale>
#include <optional>
#include <sstream>
#include <string_view>

#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "dejaboard/stop.hpp"

namespace dejaboard {

Stop Stop::within(std::optional<Seconds> time) const {
  Stop bounded = *this;
  if (!time) return bounded;
  const Clock::time_point end = Clock::now() + std::chrono::duration_cast<Clock::duration>(*time);
  if (!deadline || end < *deadline) {
    bounded.deadline = end;
    bounded.allowance = *time;
  }
  return bounded;
}

void Stop::check() const {
  bool is_cancelled = is_abandoned && is_abandoned();
#ifdef __cpp_lib_jthread
  is_cancelled = is_cancelled || token.stop_requested();
#endif
  if (is_cancelled) throw Error(ErrorCode::cancelled, "the work was stopped");
  if (deadline && Clock::now() > *deadline)
    throw Error(ErrorCode::timed_out, fmt::format("the work was given up after {:g} s", allowance.count()));
}

Seconds parse_seconds(std::string_view text) {
  // A stream, because libc++ has no std::from_chars for doubles.
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  double seconds = 0;
  if (!(stream >> seconds) || !stream.eof() || !(seconds >= 0.001 && seconds <= 1e6))
    throw InputError(fmt::format("'{}' is not a number of seconds from 0.001 to 1000000", excerpt(text)));
  return Seconds(seconds);
}

}  // namespace dejaboard
