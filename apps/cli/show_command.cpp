#include <fmt/core.h>

#include <optional>
#include <string>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"

namespace dejaboard {

ExitStatus run_show(const Library& library, const Arguments& arguments) {
  const std::optional<Game> game = arguments.games(library).game(arguments.id);
  if (!game) {
    print_error(fmt::format("the library has no game {}", arguments.id));
    return ExitStatus::nothing_found;
  }
  // A ply that is not a number gets the same error as one past the end.
  const Hit hit = game->at(arguments.ply ? parse_number<std::size_t>(*arguments.ply).value_or(game->plies + 1)
                                         : game->plies);
  const std::string format = arguments.json ? "json" : arguments.format_or("text", {"pgn", "json"});
  Output output(arguments.output, format == "png");
  if (format == "json") {
    output.write_data(hit.json());
  } else if (format == "pgn") {
    output.write_data(game->pgn());
  } else if (format == "text") {
    output.write(hit.text(arguments.look(output.style())));
  } else {
    const Form form = parse_form(format);
    output.write(hit.diagram().write(form, arguments.look(TextStyle::plain)) +
                 (is_picture(form) ? "" : "\n"));
  }
  output.finish();
  return ExitStatus::done;
}

}  // namespace dejaboard
