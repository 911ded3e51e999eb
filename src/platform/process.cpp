#include "platform/process.hpp"

#include <malloc.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

namespace dejaboard {
namespace {

sigset_t set_of(std::initializer_list<int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : signals) sigaddset(&set, signal);
  return set;
}

}  // namespace

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

void prepare_process() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
  // An import frees and allocates the same large buffers over and over. Kept, they need no fresh pages.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
}

void return_freed_memory_promptly() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 4 << 20);
#endif
}

bool is_terminal(Stream stream) { return ::isatty(static_cast<int>(stream)) != 0; }

std::size_t terminal_columns() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 4 ? size.ws_col : 80;
}

void hold_endings() {
  const sigset_t endings = set_of({SIGTERM, SIGINT});
  ::pthread_sigmask(SIG_BLOCK, &endings, nullptr);
}

void wait_for_ending() {
  const sigset_t endings = set_of({SIGTERM, SIGINT});
  int signal = 0;
  ::sigwait(&endings, &signal);
  const sigset_t interrupt = set_of({SIGINT});
  ::pthread_sigmask(SIG_UNBLOCK, &interrupt, nullptr);
}

void open_browser(std::string address) {
  if (!is_terminal(Stream::output) ||
      (environment("DISPLAY").empty() && environment("WAYLAND_DISPLAY").empty()))
    return;
  std::string program = "xdg-open";
  const std::array<char*, 3> words{program.data(), address.data(), nullptr};
  const sigset_t none = set_of({});
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setsigmask(&attributes, &none);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  ::posix_spawnp(&child, program.c_str(), nullptr, &attributes, words.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
}

void raise_descriptor_limit() {
  rlimit limit{};
  if (::getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace dejaboard
