#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/command_line.hpp"
#include "cli/recovery.hpp"
#include "cli/terminal.hpp"
#include "platform/process.hpp"
#include "settings/settings.hpp"

namespace {

using namespace dejaboard;

ExitStatus run(std::vector<std::string> words) {
  Arguments arguments;
  const Command command = parse_command_line(std::move(words), arguments);
  if (command == nullptr) return ExitStatus::done;
  const std::optional<ThreadLimit> limit(arguments.threads);
  const Library library(arguments.library.empty() ? default_library() : arguments.library);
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
  prepare_process();
  survive_cut_files();
  ExitStatus status = ExitStatus::done;
  try {
    status = run({argv + 1, argv + argc});
    flush_output();
  } catch (const ClosedPipe&) {
    return static_cast<int>(status);
  } catch (const Error& error) {
    print_error(error);
    status = ExitStatus::error;
  } catch (const std::bad_alloc&) {
    print_error("out of memory");
    status = ExitStatus::error;
  } catch (const std::exception& error) {
    print_error(error.what());
    status = ExitStatus::error;
  }
  return static_cast<int>(status);
}
