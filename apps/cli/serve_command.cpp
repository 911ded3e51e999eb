#include <fmt/core.h>

#include <string>

#include "cli/commands.hpp"
#include "cli/settings.hpp"
#include "cli/terminal.hpp"
#include "platform/process.hpp"
#include "server/server.hpp"

namespace dejaboard {

ExitStatus run_serve(const Library& library, const Arguments& arguments) {
  hold_endings();
  choose_instruction_set();
  add_own_motifs(library.directory());
  ServerOptions options = arguments.server;
  if (options.access.token.empty()) options.access.token = trim(environment("DEJABOARD_TOKEN"));
  options.sites = site_settings();
  options.log = [](const std::string& line) { print_note(line); };
  const Server server(library, options);

  print(fmt::format("listening on {}\n", server.address()));
  flush_output();
  if (is_terminal(Stream::error)) print_note("Open that address in your browser. Ctrl-C stops the server.");
  if (arguments.open) open_browser(server.address());
  wait_for_ending();
  return ExitStatus::done;
}

}  // namespace dejaboard
