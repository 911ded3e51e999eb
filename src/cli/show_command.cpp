#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "notation/game_terms.hpp"
#include "notation/game_url.hpp"
#include "notation/unicode.hpp"
#include "report/game_json.hpp"
#include "report/game_pgn.hpp"
#include "report/game_text.hpp"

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
    output.write_data(json_line(json));
  } else if (format == "pgn") {
    output.write_data(game_pgn(*place, records));
  } else if (format == "text") {
    output.write(game_text(hit, arguments.bottom(), output.style()));
  } else {
    const Form form = parse_form(format);
    output.write(write_diagram(Diagram::of(hit.position), form, {arguments.bottom()}) +
                 (is_picture(form) ? "" : "\n"));
  }
  output.finish();
  return ExitStatus::done;
}

}  // namespace dejaboard
