// The commands that fill, list and maintain the library.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>
#include <set>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "cli/progress_bar.hpp"
#include "cli/recovery.hpp"
#include "cli/terminal.hpp"
#include "settings/settings.hpp"

namespace dejaboard {
namespace {

ImportOptions options_for(const Arguments& arguments, ProgressBar& bar) {
  ImportOptions options{.strict = arguments.strict,
                        .on_progress = bar.listener(),
                        .encoding = arguments.encoding,
                        .lean = arguments.lean};
  if (arguments.verbose) options.warnings_per_kind = std::numeric_limits<std::size_t>::max();
  return options;
}

std::string summary(const ImportReport& report) {
  std::string text = fmt::format("Added {} to {}", counted(report.added - report.updated, "game"),
                                 printable(report.collection));
  if (report.updated > 0) text += fmt::format(" and updated {}", with_commas(report.updated));
  if (report.truncated > 0)
    text += fmt::format(", {} of them only up to an unreadable move", with_commas(report.truncated));
  if (report.removed > 0)
    text += fmt::format("; removed {} that Lichess no longer has", with_commas(report.removed));
  if (report.duplicates > 0) text += fmt::format("; {} already there", with_commas(report.duplicates));
  if (report.copies > 0) text += fmt::format(", {} of them kept as another copy", with_commas(report.copies));
  if (report.skipped > 0) text += fmt::format("; {} skipped", with_commas(report.skipped));
  return text + ".\n";
}

ExitStatus conclude(const ImportReport& report, const Arguments& arguments) {
  print_problems(report, true);
  if (arguments.json) {
    print(json_of(report));
  } else if (report.errors.empty() || report.added + report.duplicates + report.removed > 0) {
    print(summary(report));
    // A guess has its sample in a warning.
    if (const auto& [encoding, sample] = report.decoding; !encoding.empty() && !arguments.encoding.empty())
      print(fmt::format("Read as {}, which gives \"{}\".\n", encoding, sample));
  }
  flush_output();
  return report.errors.empty() ? ExitStatus::done : ExitStatus::error;
}

ExitStatus export_salvaged(const Library& library, const Arguments& arguments) {
  if (arguments.format == "json") throw InputError("--salvage writes only PGN");
  const Salvaged salvaged = library.salvage(arguments.collections, print_data);
  for (const std::string& loss : salvaged.losses) print_note("warning: " + loss);
  print_note(fmt::format("Salvaged {}.", counted(salvaged.games, "game")));
  return salvaged.tried_every_file ? ExitStatus::done : ExitStatus::error;
}

}  // namespace

ExitStatus run_import(const Library& library, const Arguments& arguments) {
  const std::string collection =
      arguments.collection.value_or(collection_name_for_path(arguments.paths.front()));
  const ImportReport report = [&] {
    ProgressBar bar(collection);
    const ImportOptions options = options_for(arguments, bar);
    return arguments.remote() != nullptr
               ? arguments.remote()->import_files(arguments.paths, collection, options)
               : library.import_files(arguments.paths, collection, options);
  }();
  return conclude(report, arguments);
}

ExitStatus run_sync(const Library& library, const Arguments& arguments) {
  std::vector<std::string> accounts =
      arguments.accounts.empty() ? library.accounts() : std::vector<std::string>();
  std::set<std::string> named;
  for (const std::string& text : arguments.accounts) {
    if (named.insert(collection_name_for_account(text)).second) accounts.push_back(text);
  }
  if (accounts.empty())
    print_note("The library has no accounts yet. Name one: dejaboard sync chess.com/USER or lichess/USER");
  ExitStatus worst = ExitStatus::done;
  for (const std::string& account : accounts) {
    const ImportReport report = [&] {
      ProgressBar bar(collection_name_for_account(account));
      return library.sync(account, site_settings(), options_for(arguments, bar));
    }();
    worst = std::max(worst, conclude(report, arguments));
  }
  return worst;
}

ExitStatus run_export(const Library& library, const Arguments& arguments) {
  if (arguments.salvage) return export_salvaged(library, arguments);
  (arguments.all_copies ? library.all_copies(arguments.collections) : library.games(arguments.collections))
      .write(arguments.format == "json" ? Format::json : Format::pgn, print_data);
  return ExitStatus::done;
}

ExitStatus run_publish(const Library& library, const Arguments& arguments) {
  for (const CollectionSummary& each : library.publish(arguments.output, arguments.collections))
    print(fmt::format("Published {}: {}, {}.\n", printable(each.name), counted(each.games, "game"),
                      size_text(each.bytes)));
  return ExitStatus::done;
}

ExitStatus run_list(const Library& library, const Arguments& arguments) {
  const std::vector<CollectionSummary> collections =
      arguments.remote() != nullptr ? arguments.remote()->collections() : library.collections();
  std::size_t width = 0;
  for (const CollectionSummary& collection : collections)
    width = std::max(width, display_width(collection.name));
  for (const CollectionSummary& collection : collections) {
    const std::string name =
        printable(collection.name) + std::string(width - display_width(collection.name), ' ');
    print(arguments.json ? json_of(collection)
                         : fmt::format("{}  {:>16}  {:>9}{}{}\n", name, counted(collection.games, "game"),
                                       size_text(collection.bytes), collection.is_partial ? "  partial" : "",
                                       collection.title.empty() ? "" : "  " + collection.title));
  }
  if (collections.empty() && !arguments.json)
    print_note(arguments.remote() != nullptr
                   ? fmt::format("The data set {} is empty.", arguments.dataset)
                   : fmt::format("The library {} is empty.", library.directory().string()));
  return ExitStatus::done;
}

ExitStatus run_remove(const Library& library, const Arguments& arguments) {
  const std::string name = arguments.collection.value_or("");
  {
    ProgressBar bar(name);
    library.remove(name, bar.listener());
  }
  print(fmt::format("Removed {}.\n", printable(name)));
  return ExitStatus::done;
}

ExitStatus run_check(const Library& library, const Arguments& arguments) {
  if (arguments.repair) {
    RepairReport repaired;
    {
      ProgressBar bar("repair");
      repaired = library.repair(bar.listener());
    }
    print(fmt::format("The repair merged {} into others, and split off {}.\n",
                      counted(repaired.merged, "game"), counted(repaired.split, "game")));
  }
  const CheckReport report = library.check();
  if (report.recovered > 0)
    print(fmt::format("Took back {} that the catalogue had lost.\n", counted(report.recovered, "game")));
  if (!report.faults.empty()) {
    for (const std::string& fault : report.faults) print_error(fault);
    advise_recovery(report, arguments.library);
    return ExitStatus::error;
  }
  print(fmt::format("The library is undamaged: every checksum of {} is right.\n",
                    counted(report.segments, "segment")));
  return ExitStatus::done;
}

}  // namespace dejaboard
