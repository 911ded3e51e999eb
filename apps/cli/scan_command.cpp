#include <fmt/core.h>

#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"

namespace dejaboard {

ExitStatus run_scan(const Library& /*library*/, const Arguments& arguments) {
  const std::string& path = arguments.paths.front();
  const std::string format = arguments.json ? "json" : arguments.format_or("text");
  std::vector<ScannedBoard> boards;
  try {
    boards = scan(read_picture({.name = path, .path = path}), arguments.scanning);
  } catch (const InputError& error) {
    if (!error.field().empty()) throw;
    print_error(fmt::format("{}: {}", path == "-" ? "standard input" : path, error.what()));
    return error.code() == ErrorCode::no_board ? ExitStatus::nothing_found : ExitStatus::error;
  }
  for (std::size_t number = 0; number < boards.size(); ++number) {
    if (format == "text" && boards.size() > 1)
      print(fmt::format("{}Board {} of {}\n", number > 0 ? "\n" : "", number + 1, boards.size()));
    print(format == "json"  ? boards[number].json()
          : format == "fen" ? boards[number].fen + "\n"
                            : boards[number].text(output_style()));
  }
  return ExitStatus::done;
}

}  // namespace dejaboard
