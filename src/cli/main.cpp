#include <tbb/global_control.h>

#include <csignal>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "cli/command_line.hpp"
#include "cli/recovery.hpp"
#include "cli/terminal.hpp"
#include "library/library_error.hpp"
#include "system/environment.hpp"

namespace {

using namespace dejaboard;

std::filesystem::path default_library() {
  if (std::string named = environment("DEJABOARD_LIBRARY"); !named.empty()) return named;
  const std::filesystem::path data = environment("XDG_DATA_HOME");
  return (data.is_absolute() ? data : std::filesystem::path(environment("HOME")) / ".local/share") /
         "dejaboard";
}

ExitStatus run(std::vector<std::string> words) {
  Arguments arguments;
  const Command command = parse_command_line(std::move(words), arguments);
  if (command == nullptr) return ExitStatus::done;
  std::optional<tbb::global_control> thread_limit;
  if (arguments.threads)
    thread_limit.emplace(tbb::global_control::max_allowed_parallelism,
                         std::min<std::size_t>(*arguments.threads, 4096));
  Library library(arguments.library.empty() ? default_library() : arguments.library);
  try {
    return command(library, arguments);
  } catch (const DamagedLibrary& error) {
    print_error(error.what());
    advise_check(arguments.library);
    return ExitStatus::error;
  }
}

}  // namespace

int main(int argc, char** argv) {
  // Both then arrive as errors from write(2), which can be answered in words.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
  // An import frees and allocates the same large buffers over and over. Kept, they need no fresh pages.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
  ExitStatus status = ExitStatus::done;
  try {
    status = run({argv + 1, argv + argc});
    flush_output();
  } catch (const ClosedPipe&) {
    return static_cast<int>(status);
  } catch (const std::bad_alloc&) {
    print_error("out of memory");
    status = ExitStatus::error;
  } catch (const std::exception& error) {
    print_error(error.what());
    status = ExitStatus::error;
  }
  return static_cast<int>(status);
}
