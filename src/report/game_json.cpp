#include "report/game_json.hpp"

#include <nlohmann/json.hpp>

#include "notation/fen.hpp"
#include "notation/game_terms.hpp"
#include "notation/ppn.hpp"
#include "notation/san.hpp"
#include "notation/symbols.hpp"
#include "report/game_pgn.hpp"

namespace dejaboard {
namespace {

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }
Json rating_or_null(std::uint16_t rating) { return rating == 0 ? Json() : Json(rating); }

Json difference_json(const Difference& difference) {
  return {{"square", name_of(difference.square)},
          {"expected", to_ppn(difference.expected)},
          {"found", std::string{letter_of(difference.found)}},
          {"found_on", difference.found_on ? Json(name_of(*difference.found_on)) : Json()},
          {"text", difference.text}};
}

}  // namespace

Json game_json(GamePlace place, const Game& game) {
  const GameHeader& header = game.header;
  Json json = Json::object();
  // Growing an ordered object copies its members.
  json.get_ref<Json::object_t&>().reserve(24);
  json["id"] = to_string(game.id);
  json["collections"] = place.part->collections_of(place.slot);
  json["url"] = text_or_null(header.url);
  json["white"] = text_or_null(header.white);
  json["black"] = text_or_null(header.black);
  json["white_elo"] = rating_or_null(header.white_elo);
  json["black_elo"] = rating_or_null(header.black_elo);
  json["date"] = text_or_null(header.time.date());
  json["event"] = text_or_null(header.event);
  json["result"] = to_string(header.result);
  json["variant"] = to_string(header.variant);
  json["plies"] = game.plies;
  return json;
}

Json exported_game_json(GamePlace place) {
  const Game game = place.game();
  Json json = game_json(place, game);
  json["final_fen"] = to_fen(game.position_at(game.plies));
  json["truncated"] = game.truncated;
  return json;
}

Json hit_json(const Hit& hit) {
  Json json = game_json(hit.place, hit.game);
  json["ply"] = hit.ply;
  json["fen"] = to_fen(hit.position);
  json["link"] = text_or_null(hit.link().value_or(""));
  json["move"] = text_or_null(hit.last_move);
  json["transform"] = hit.transform.names();
  Json& marked = json["marked"] = Json::array();
  for (const Square square : hit.marked) marked.push_back(name_of(square));
  if (hit.score) {
    json["score"] = *hit.score;
    Json& differences = json["differences"] = Json::array();
    for (const Difference& difference : hit.differences) differences.push_back(difference_json(difference));
  }
  return json;
}

Json replay_json(GamePlace place) {
  const Game game = place.game();
  RecordReader records;
  Json json = exported_game_json(place);
  json["pgn"] = game_pgn(place, records);
  Position position = game.start();
  json["start_fen"] = to_fen(position);
  Json& moves = json["moves"] = Json::array();
  for (std::span<const Step> steps = game.steps;
       const std::optional<Move> move = take_move(position, steps);) {
    const std::string number = move_number_label(position);
    const std::string san = to_san(position, *move);
    position.play(*move);
    moves.push_back({{"ply", moves.size() + 1}, {"number", number}, {"san", san}, {"fen", to_fen(position)}});
  }
  return json;
}

}  // namespace dejaboard
