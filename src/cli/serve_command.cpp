#include <fmt/core.h>
#include <spawn.h>
#include <unistd.h>

#include <csignal>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "system/environment.hpp"

namespace dejaboard {
namespace {

/// Best effort, and only for somebody who is sitting at a desktop.
void open_browser(std::string address) {
  if (::isatty(STDOUT_FILENO) == 0 ||
      (environment("DISPLAY").empty() && environment("WAYLAND_DISPLAY").empty()))
    return;
  std::string program = "xdg-open";
  const std::array<char*, 3> words{program.data(), address.data(), nullptr};
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setsigmask(&attributes, &none);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  ::posix_spawnp(&child, program.c_str(), nullptr, &attributes, words.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
}

}  // namespace

ExitStatus run_serve(Library& library, const Arguments& arguments) {
  // Blocked before any thread starts, so that only the wait below sees them.
  sigset_t endings;
  sigemptyset(&endings);
  sigaddset(&endings, SIGTERM);
  sigaddset(&endings, SIGINT);
  ::pthread_sigmask(SIG_BLOCK, &endings, nullptr);

  ServerOptions options = arguments.server;
  if (options.access.token.empty()) options.access.token = trim(environment("DEJABOARD_TOKEN"));
  options.log = [](const std::string& line) { print_note(line); };
  const Server server(library, options);
  print(fmt::format("listening on {}\n", server.address()));
  flush_output();
  if (::isatty(STDERR_FILENO) != 0) print_note("Open that address in your browser. Ctrl-C stops the server.");
  if (arguments.open) open_browser(server.address());

  int signal = 0;
  ::sigwait(&endings, &signal);
  // A second Ctrl-C ends it at once, which a library survives.
  sigdelset(&endings, SIGTERM);
  ::pthread_sigmask(SIG_UNBLOCK, &endings, nullptr);
  return ExitStatus::done;
}

}  // namespace dejaboard
