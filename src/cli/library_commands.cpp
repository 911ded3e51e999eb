// The commands that look at or tend what the library holds.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/progress_bar.hpp"
#include "cli/recovery.hpp"
#include "cli/terminal.hpp"
#include "library/library_writer.hpp"
#include "library/salvage.hpp"
#include "notation/pgn_writer.hpp"
#include "notation/text.hpp"
#include "notation/unicode.hpp"
#include "report/library_json.hpp"
#include "report/listing.hpp"

namespace dejaboard {
namespace {

ExitStatus export_what_is_sound(Library& library, const Arguments& arguments) {
  if (arguments.format == "json") throw InputError("--salvage writes only PGN");
  const Salvaged salvaged =
      salvage(library, arguments.collections,
              [](const std::string& pgn, const Game& game) { print_data(tidy_pgn(pgn, game)); });
  for (const std::string& loss : salvaged.losses) print_note("warning: " + loss);
  print_note(fmt::format("Salvaged {}.", counted(salvaged.games, "game")));
  return salvaged.tried_every_file ? ExitStatus::done : ExitStatus::error;
}

}  // namespace

ExitStatus run_export(Library& library, const Arguments& arguments) {
  if (arguments.salvage) return export_what_is_sound(library, arguments);
  export_games(library.snapshot(arguments.collections),
               arguments.format == "json" ? Format::json : Format::pgn, print_data);
  return ExitStatus::done;
}

ExitStatus run_list(Library& library, const Arguments& arguments) {
  const std::vector<CollectionSummary> collections = library.collections();
  std::size_t width = 0;
  for (const CollectionSummary& collection : collections)
    width = std::max(width, display_width(collection.name));
  for (const CollectionSummary& collection : collections) {
    const std::string name =
        printable(collection.name) + std::string(width - display_width(collection.name), ' ');
    print(arguments.json ? json_line(collection_json(collection))
                         : fmt::format("{}  {:>16}  {:>9}\n", name, counted(collection.games, "game"),
                                       size_text(collection.bytes)));
  }
  if (collections.empty() && !arguments.json)
    print_note(fmt::format("The library {} is empty.", library.directory().string()));
  return ExitStatus::done;
}

ExitStatus run_remove(Library& library, const Arguments& arguments) {
  const std::string name = arguments.collection.value_or("");
  {
    ProgressBar bar(name);
    remove_collection(library, name, waiting_notice(bar.listener()));
  }
  print(fmt::format("Removed {}.\n", printable(name)));
  return ExitStatus::done;
}

ExitStatus run_check(Library& library, const Arguments& arguments) {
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
