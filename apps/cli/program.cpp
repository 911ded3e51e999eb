#include "cli/program.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/cluster_table.hpp"
#include "cli/command_line.hpp"
#include "cli/progress_bar.hpp"
#include "cli/recovery.hpp"
#include "cli/terminal.hpp"
#include "platform/process.hpp"
#include "settings/settings.hpp"

namespace dejaboard {
namespace {

ExitStatus run_command(std::vector<std::string> words, const Connect& connect) {
  Arguments arguments;
  const Command command = parse_command_line(
      std::move(words), connect ? cluster_table(arguments) : command_table(arguments), arguments);
  if (command == nullptr) return ExitStatus::done;
  const std::optional<ThreadLimit> limit(arguments.threads);
  ProgressBar migration(connect ? "data set" : "library");
  const Library library(arguments.library.empty() ? default_library() : arguments.library,
                        migration.migration_listener(), temporary_directory());
  if (connect && command != run_motifs) {
    if (arguments.dataset.empty())
      throw InputError("--dataset must say where the games are kept: a directory, or s3://BUCKET/NAME");
    arguments.server.remote = connect(arguments.dataset, arguments.scheduler, migration.migration_listener());
    return command(library, arguments);
  }
  try {
    return command(library, arguments);
  } catch (const DamagedLibrary& error) {
    print_error(error.what());
    advise_check(arguments.library);
    return ExitStatus::error;
  }
}

}  // namespace

int run_program(std::vector<std::string> words, const Connect& connect) {
  prepare_process();
  survive_cut_files();
  ExitStatus status = ExitStatus::done;
  try {
    status = run_command(std::move(words), connect);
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

}  // namespace dejaboard
