// Sending a game to someone whose library may not have it.
#include <fmt/core.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/forms/game_forms.hpp"
#include "api/forms/sharing.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "collection/memory_store.hpp"
#include "import/importer.hpp"
#include "notation/pgn/reader.hpp"
#include "service/operations.hpp"

namespace dejaboard::engine::operation {
namespace {

Game game_in_text(const std::string& pgn) {
  ReadGame read = read_pgn_game(pgn);
  if (read.game && (read.game->plies > 0 || !read.problem)) return std::move(*read.game);
  throw InputError("the text is not a game" + (read.problem ? ": " + read.problem->message : "")).in("pgn");
}

std::string pgn_to_share(const Call& call, const Json& body) {
  const std::optional<std::string> id = text_field(body, "id");
  const std::optional<std::string> pgn = text_field(body, "pgn");
  if (id.has_value() == pgn.has_value())
    throw InputError({"give either ", Field{"id"}, " or ", Field{"pgn"}});
  if (pgn) return *pgn;
  std::vector<std::string> collections;
  for (const Json& name : body.value("in", Json())) collections.push_back(value_text(name, "in"));
  const std::optional<dejaboard::Game> found = call.source.games(collections, call.stop).game(*id, call.stop);
  if (!found)
    throw InputError(ErrorCode::unknown_game, fmt::format("the library has no game '{}'", excerpt(*id)));
  return found->pgn();
}

std::size_t plies_field(const Json& body, const std::string& name) {
  const std::optional<std::size_t> count = parse_number<std::size_t>(text_field(body, name).value_or("0"));
  if (!count) throw InputError({Field{name}, " should be a number of half-moves"});
  return *count;
}

}  // namespace

Reply replay(const Call& call) {
  const Json body = object_in(call.request);
  allow_only(body, {"pgn"});
  const std::string pgn = text_field(body, "pgn").value_or("");
  ImportReport report;
  report.collection = "shared";
  const Snapshot games = load_games({Input{.name = "the text", .text = pgn}}, std::make_shared<MemoryStore>(),
                                    {.on_progress = [&](const Progress&) { call.stop.check(); }}, report);
  if (games.parts.size() != 1 || games.parts.front().segment->games() != 1)
    throw InputError({Field{"pgn"}, " should be the text of one game"});
  return json_reply(replay_json_line({&games, 0, 0}, call.stop));
}

Reply share(const Call& call) {
  const Json body = object_in(call.request);
  allow_only(body, {"id", "in", "pgn", "ply", "variation", "branch", "side"});
  const std::string side = text_field(body, "side").value_or("white");
  if (side != "white" && side != "black") throw InputError({Field{"side"}, " should be white or black"});
  const SharedPlace place{plies_field(body, "ply"), plies_field(body, "branch"),
                          text_field(body, "variation").value_or(""),
                          side == "black" ? Color::black : Color::white};
  const Sharing sharing = sharing_of(game_in_text(pgn_to_share(call, body)), place, call.stop);
  const auto or_null = [](const std::optional<std::string>& text) { return text ? Json(*text) : Json(); };
  return json_reply(json_line({{"short_pgn", sharing.short_pgn},
                               {"link", or_null(sharing.link)},
                               {"analysis", or_null(sharing.analysis)}}));
}

}  // namespace dejaboard::engine::operation
