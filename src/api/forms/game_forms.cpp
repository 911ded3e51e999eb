#include "api/forms/game_forms.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "api/forms/move_forms.hpp"
#include "base/text.hpp"
#include "notation/fen.hpp"
#include "notation/pgn/excerpts.hpp"
#include "notation/pgn/notes.hpp"
#include "notation/pgn/record_writer.hpp"
#include "notation/pgn/writer.hpp"

namespace dejaboard::engine {

GamePlace Hit::matching_copy() const {
  for (const GamePlace copy : other_copy ? place.copies() : std::vector<GamePlace>()) {
    if (copy.segment().digest(copy.slot) == other_copy) return copy;
  }
  return place;
}

std::string game_pgn(GamePlace place, RecordReader& records) {
  const Game game = place.game();
  return tidy_record(records.read(place.segment(), place.slot), game);
}

std::string hit_pgn(const Hit& hit, RecordReader& records, PgnStart start) {
  const std::vector<std::string> reasons = hit.explanations();
  std::string comment = std::string(own_mark) + (hit.score.value_or(1) == 1 ? "match" : "near match");
  if (!reasons.empty()) comment += fmt::format(": {}", fmt::join(reasons, "; "));
  const GamePlace copy = hit.matching_copy();
  const Game game = hit.other_copy ? copy.game() : hit.game;
  std::string pgn = tidy_pgn(pgn_of(records.read(copy.segment(), copy.slot), game), game,
                             PgnMark{{hit.line, hit.ply}, comment});
  if (start == PgnStart::first_move) return pgn;
  return pgn_from(pgn, game,
                  {hit.line, start == PgnStart::before_hit && hit.ply > 0 ? hit.ply - 1 : hit.ply});
}

namespace {

struct JsonCell : CellWriter {
  explicit JsonCell(Json& target) : cell(target) {}

  void unknown() override {}
  void text(std::string_view value) override {
    if (!value.empty()) cell = value;
  }
  void whole(std::size_t value) override { cell = value; }
  void real(double value) override { cell = value; }
  void list(const std::vector<std::string>& items) override { cell = items; }

  Json& cell;
};

Json row_json(const Row& row, RowKind kind) {
  Json json = Json::object();
  auto& fields = json.get_ref<Json::object_t&>();
  // Growing an ordered object copies its members, and each lookup by name would scan them.
  fields.reserve(32);
  for (const ColumnDefinition& column : columns_of(kind)) {
    if (!column.is_in_json) continue;
    JsonCell cell(
        fields.emplace_back(column.name, column.json != nullptr ? column.json(row) : Json()).second);
    if (column.json == nullptr) column.write(row, cell);
  }
  return json;
}

}  // namespace

Json exported_game_json(GamePlace place) {
  const Game game = place.game();
  Json json = row_json({place, game}, RowKind::game);
  json["final_fen"] = to_fen(game.position_at(game.plies));
  json["truncated"] = game.truncated;
  return json;
}

Json hit_json(const Hit& hit) { return row_json(hit.row(), hit.kind()); }

std::string replay_json_line(GamePlace place, const Stop& stop) {
  RecordReader records;
  Json json = exported_game_json(place);
  json["pgn"] = game_pgn(place, records);
  return json_line_with_moves(place, std::move(json), stop);
}

}  // namespace dejaboard::engine
