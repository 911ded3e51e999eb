#include "api/forms/game_forms.hpp"

#include <csv.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "notation/dates.hpp"
#include "notation/endings.hpp"
#include "notation/fen.hpp"
#include "notation/game_terms.hpp"
#include "notation/pgn/notes.hpp"
#include "notation/pgn/writer.hpp"
#include "notation/ppn.hpp"
#include "notation/san.hpp"
#include "notation/symbols.hpp"

namespace dejaboard::engine {

std::string game_pgn(GamePlace place, RecordReader& records) {
  const Game game = place.game();
  return tidy_pgn(pgn_of(records.read(place.segment(), place.slot), game), game);
}

std::string hit_pgn(const Hit& hit, RecordReader& records) {
  const std::vector<std::string> reasons = hit.explanations();
  std::string comment = std::string(own_mark) + (hit.score.value_or(1) == 1 ? "match" : "near match");
  if (!reasons.empty()) comment += fmt::format(": {}", fmt::join(reasons, "; "));
  return tidy_pgn(pgn_of(records.read(hit.place.segment(), hit.place.slot), hit.game), hit.game,
                  PgnMark{hit.ply, comment});
}

namespace {

Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }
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
  json.get_ref<Json::object_t&>().reserve(32);
  json["id"] = to_string(game.id);
  json["collections"] = place.collections();
  json["url"] = text_or_null(header.url);
  json["white"] = text_or_null(header.white);
  json["black"] = text_or_null(header.black);
  json["white_elo"] = rating_or_null(header.white_elo);
  json["black_elo"] = rating_or_null(header.black_elo);
  json["date"] = text_or_null(date_text(header.time));
  json["event"] = text_or_null(header.event);
  json["result"] = to_string(header.result);
  json["variant"] = to_string(header.variant);
  json["plies"] = game.plies;
  json["round"] = text_or_null(header.round);
  json["eco"] = text_or_null(to_string(header.eco));
  json["opening"] = text_or_null(header.opening);
  json["speed"] = text_or_null(to_string(header.speed));
  json["time_control"] = text_or_null(header.time_control);
  json["ended"] = text_or_null(to_string(header.ending));
  return json;
}

Json exported_game_json(GamePlace place, RecordReader& records) {
  Game game = place.game();
  records.complete(game.header, place.segment(), place.slot);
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
  json["next_move"] = text_or_null(hit.next_move);
  json["transform"] = hit.transform.names();
  Json& marked = json["marked"] = Json::array();
  for (const Square square : hit.marked) marked.push_back(name_of(square));
  if (hit.score) {
    json["score"] = *hit.score;
    json["move_difference"] = text_or_null(hit.move_difference);
    Json& differences = json["differences"] = Json::array();
    for (const Difference& difference : hit.differences) differences.push_back(difference_json(difference));
  }
  return json;
}

Json replay_json(GamePlace place) {
  const Game game = place.game();
  RecordReader records;
  Json json = exported_game_json(place, records);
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

namespace {

std::string csv_text(const std::string& text) {
  std::string cell = printable(text);
  const std::string_view start = trim(cell);
  if (!start.empty() && contains("=+-@", start.front())) cell.insert(0, "'");
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
  csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
  return quoted;
}

}  // namespace

std::string csv_header(bool near) {
  return fmt::format(
      "id,collections,url,white,black,white_elo,black_elo,date,event,result,variant,plies,ply,fen,link,move,"
      "transform{},round,eco,opening,speed,time_control,ended,next_move\r\n",
      near ? ",score,differences" : "");
}

std::string hit_csv(const Hit& hit) {
  const GameHeader& header = hit.game.header;
  const auto rating = [](std::uint16_t value) { return value == 0 ? "" : std::to_string(value); };
  const auto joined = [](const std::vector<std::string>& items) {
    return csv_text(fmt::format("{}", fmt::join(items, "; ")));
  };
  std::string row = fmt::format(
      "{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}", to_string(hit.game.id),
      joined(hit.place.collections()), csv_text(header.url), csv_text(header.white), csv_text(header.black),
      rating(header.white_elo), rating(header.black_elo), date_text(header.time), csv_text(header.event),
      to_string(header.result), to_string(header.variant), hit.game.plies, hit.ply, to_fen(hit.position),
      csv_text(hit.link().value_or("")), hit.last_move, joined(hit.transform.names()));
  if (hit.score) row += fmt::format(",{},{}", *hit.score, joined(hit.mistakes()));
  return row + fmt::format(",{},{},{},{},{},{},{}\r\n", csv_text(header.round), to_string(header.eco),
                           csv_text(header.opening), to_string(header.speed), csv_text(header.time_control),
                           to_string(header.ending), hit.next_move);
}

}  // namespace dejaboard::engine
