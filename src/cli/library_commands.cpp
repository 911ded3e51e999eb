// The commands that look at or tend what the library holds.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "library/library_writer.hpp"
#include "library/salvage.hpp"
#include "notation/fen.hpp"
#include "notation/game_terms.hpp"
#include "notation/game_url.hpp"
#include "notation/pgn_writer.hpp"
#include "notation/text.hpp"
#include "notation/unicode.hpp"
#include "report/game_json.hpp"
#include "report/game_text.hpp"
#include "report/listing.hpp"

namespace dejaboard {
namespace {

GameId id_from(const std::string& text) {
  if (const std::optional<SiteGame> online = recognise_game_url(text)) return online->id();
  if (const std::optional<GameId> id = parse_game_id(text)) return *id;
  throw InputError(
      fmt::format("'{}' is neither a game's id, which has 16 characters, nor its address", excerpt(text)));
}

std::size_t ply_from(const std::optional<std::string>& text, std::size_t plies) {
  const std::optional<std::size_t> ply = text ? parse_number<std::size_t>(*text) : plies;
  if (!ply || *ply > plies) throw InputError(fmt::format("--ply must be from 0 to {} for this game", plies));
  return *ply;
}

ExitStatus export_what_is_sound(Library& library, const Arguments& arguments) {
  if (arguments.format == "json") throw InputError("--salvage writes only PGN");
  const Salvaged salvaged =
      salvage(library, arguments.collections,
              [](const std::string& pgn, const Game& game) { print(tidy_pgn(pgn, game)); });
  for (const std::string& loss : salvaged.losses) print_note("warning: " + loss);
  print_note(fmt::format("Salvaged {}.", counted(salvaged.games, "game")));
  return ExitStatus::done;
}

}  // namespace

ExitStatus run_show(Library& library, const Arguments& arguments) {
  const GameId id = id_from(arguments.id);
  const Snapshot snapshot = library.snapshot();
  const std::optional<GamePlace> place = snapshot.find(id);
  if (!place) {
    print_error(fmt::format("the library has no game {}", arguments.id));
    return ExitStatus::nothing_found;
  }
  const Hit hit = Hit::at(*place, ply_from(arguments.ply, place->game().plies));
  const std::string format = arguments.json ? "json" : arguments.format_or("text");
  Output output(arguments.output, format == "png");
  RecordReader records;
  if (format == "json") {
    Json json = hit_json(hit);
    json["pgn"] = game_pgn(*place, records);
    output.write(json_line(json));
  } else if (format == "pgn") {
    output.write(game_pgn(*place, records));
  } else if (format == "text") {
    output.write(game_text(hit, arguments.bottom(), output.style()));
  } else {
    const Form form = parse_form(format);
    output.write(write_diagram(parse_diagram(to_fen(hit.position)), form, {arguments.bottom()}) +
                 (is_picture(form) ? "" : "\n"));
  }
  output.finish();
  return ExitStatus::done;
}

ExitStatus run_export(Library& library, const Arguments& arguments) {
  if (arguments.salvage) return export_what_is_sound(library, arguments);
  export_games(library.snapshot(arguments.collections),
               arguments.format == "json" ? Format::json : Format::pgn, print);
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

ExitStatus run_check(Library& library, const Arguments& /*arguments*/) {
  const CheckReport report = library.check();
  for (const std::string& fault : report.faults) print_error(fault);
  if (!report.faults.empty()) {
    print_note("'dejaboard export --salvage > saved.pgn' writes out every game that is still sound.");
    return ExitStatus::error;
  }
  print(fmt::format("The library is sound: every checksum of {} is right.\n",
                    counted(report.segments, "segment")));
  return ExitStatus::done;
}

}  // namespace dejaboard
