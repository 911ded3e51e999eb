#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <string>
#include <system_error>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "platform/process.hpp"
#include "server/server.hpp"
#include "settings/settings.hpp"

namespace dejaboard {
namespace {

Log log_to(const std::filesystem::path& path) {
  if (path == "-") return [](const std::string& line) { print_note(line); };
  const std::shared_ptr<std::FILE> file(std::fopen(path.c_str(), "ae"), [](std::FILE* open) {
    return open != nullptr && std::fclose(open) == 0;
  });
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  std::setvbuf(file.get(), nullptr, _IOLBF, BUFSIZ);
  return [file](const std::string& line) { std::fputs((line + "\n").c_str(), file.get()); };
}

}  // namespace

ExitStatus run_serve(const Library& library, const Arguments& arguments) {
  hold_endings();
  raise_descriptor_limit();
  choose_instruction_set();
  ServerOptions options = arguments.server;
  if (options.access.token.empty()) options.access.token = trim(environment("DEJABOARD_TOKEN"));
  if (options.access.openness != Openness::private_library) return_freed_memory_promptly();
  options.sites = site_settings();
  // The app's users cannot change the server's settings.
  options.sites.contact_name = options.sites.token_name = "";
  if (!arguments.access_log.empty()) options.access_log = log_to(arguments.access_log);
  options.log = [](const std::string& line) { print_note(line); };
  const Server server(library, options);

  print(fmt::format("listening on {}\n", server.address()));
  flush_output();
  if (is_terminal(Stream::error)) print_note("Open that address in your browser. Ctrl-C stops the server.");
  if (options.access.openness == Openness::public_site && options.sites.contact.empty())
    print_note(
        "chess.com may block a site that it cannot write to; put your email address in DEJABOARD_CONTACT.");
  if (arguments.open) open_browser(server.address());
  wait_for_ending();
  return ExitStatus::done;
}

}  // namespace dejaboard
