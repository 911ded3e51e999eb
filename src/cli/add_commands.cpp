// The commands that bring games in.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/progress_bar.hpp"
#include "cli/terminal.hpp"
#include "ingest/collection_name.hpp"
#include "ingest/sync.hpp"
#include "notation/text.hpp"
#include "notation/unicode.hpp"
#include "report/library_json.hpp"

namespace dejaboard {
namespace {

ImportOptions options_for(const Arguments& arguments, ProgressBar& bar) {
  ImportOptions options{.strict = arguments.strict, .on_progress = bar.listener()};
  if (arguments.verbose) options.warnings_per_kind = std::numeric_limits<std::size_t>::max();
  return options;
}

std::string summary(const ImportReport& report) {
  const AddedCounts& counts = report.counts;
  std::string text =
      fmt::format("Added {} to {}", counted(counts.added, "game"), printable(report.collection));
  if (counts.truncated > 0)
    text += fmt::format(", {} of them only up to an unreadable move", with_commas(counts.truncated));
  if (counts.duplicates > 0) text += fmt::format("; {} already there", with_commas(counts.duplicates));
  if (report.skipped > 0) text += fmt::format("; {} skipped", with_commas(report.skipped));
  return text + ".\n";
}

ExitStatus conclude(const ImportReport& report, const Arguments& arguments) {
  print_problems(report, true);
  if (arguments.json) {
    print(json_line(import_json(report)));
  } else if (report.errors.empty() || report.counts.added + report.counts.duplicates > 0) {
    print(summary(report));
  }
  flush_output();
  return report.errors.empty() ? ExitStatus::done : ExitStatus::error;
}

}  // namespace

ExitStatus run_import(Library& library, const Arguments& arguments) {
  const std::string collection =
      arguments.collection.value_or(collection_name_for_path(arguments.paths.front()));
  const ImportReport report = [&] {
    ProgressBar bar(collection);
    return import_games(library, collection, Input::of_paths(arguments.paths), options_for(arguments, bar));
  }();
  return conclude(report, arguments);
}

ExitStatus run_sync(Library& library, const Arguments& arguments) {
  std::vector<Account> accounts =
      arguments.accounts.empty() ? known_accounts(library) : std::vector<Account>();
  for (const std::string& text : arguments.accounts) {
    const Account account = Account::parse(text);
    if (std::find(accounts.begin(), accounts.end(), account) == accounts.end()) accounts.push_back(account);
  }
  if (accounts.empty())
    print_note("The library has no accounts yet. Name one: dejaboard sync chess.com/USER or lichess/USER");
  ExitStatus worst = ExitStatus::done;
  for (const Account& account : accounts) {
    const ImportReport report = [&] {
      ProgressBar bar(account.collection());
      return sync_account(library, account, options_for(arguments, bar));
    }();
    worst = std::max(worst, conclude(report, arguments));
  }
  return worst;
}

}  // namespace dejaboard
