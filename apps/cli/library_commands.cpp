// The commands that look at or tend what the library holds.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "cli/progress_bar.hpp"
#include "cli/recovery.hpp"
#include "cli/terminal.hpp"

namespace dejaboard {
namespace {

ExitStatus export_what_is_sound(const Library& library, const Arguments& arguments) {
  if (arguments.format == "json") throw InputError("--salvage writes only PGN");
  const Salvaged salvaged = library.salvage(arguments.collections, print_data);
  for (const std::string& loss : salvaged.losses) print_note("warning: " + loss);
  print_note(fmt::format("Salvaged {}.", counted(salvaged.games, "game")));
  return salvaged.tried_every_file ? ExitStatus::done : ExitStatus::error;
}

}  // namespace

ExitStatus run_export(const Library& library, const Arguments& arguments) {
  if (arguments.salvage) return export_what_is_sound(library, arguments);
  library.games(arguments.collections)
      .write(arguments.format == "json" ? Format::json : Format::pgn, print_data);
  return ExitStatus::done;
}

ExitStatus run_list(const Library& library, const Arguments& arguments) {
  const std::vector<CollectionSummary> collections = library.collections();
  std::size_t width = 0;
  for (const CollectionSummary& collection : collections)
    width = std::max(width, display_width(collection.name));
  for (const CollectionSummary& collection : collections) {
    const std::string name =
        printable(collection.name) + std::string(width - display_width(collection.name), ' ');
    print(arguments.json ? json_of(collection)
                         : fmt::format("{}  {:>16}  {:>9}\n", name, counted(collection.games, "game"),
                                       size_text(collection.bytes)));
  }
  if (collections.empty() && !arguments.json)
    print_note(fmt::format("The library {} is empty.", library.directory().string()));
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
  const CheckReport report = library.check();
  if (!report.faults.empty()) {
    for (const std::string& fault : report.faults) print_error(fault);
    advise_recovery(report, arguments.library);
    return ExitStatus::error;
  }
  print(fmt::format("The library is sound: every checksum of {} is right.\n",
                    counted(report.segments, "segment")));
  return ExitStatus::done;
}

}  // namespace dejaboard
