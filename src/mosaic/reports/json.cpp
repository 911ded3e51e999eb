#include <nlohmann/json.hpp>

#include "mosaic/reports/reports.hpp"
#include "notation/fen.hpp"
#include "notation/ppn.hpp"
#include "notation/symbols.hpp"
#include "notation/tile_text.hpp"

namespace dejaboard::engine {
namespace {

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json ids_json(const std::vector<std::size_t>& submissions, const Mosaic& mosaic) {
  Json ids = Json::array();
  for (const std::size_t number : submissions) ids.push_back(mosaic.submissions[number].id);
  return ids;
}

Json tiles_json(const std::vector<MosaicTile>& tiles, const Mosaic& mosaic, StopMeter& meter) {
  Json list = Json::array();
  for (const MosaicTile& tile : tiles) {
    meter.add();
    Json& json = list.emplace_back(Json::object());
    json.get_ref<Json::object_t&>().reserve(11);
    json["row"] = tile.place.row;
    json["column"] = tile.place.column;
    json["frequency"] = or_null(tile.frequency);
    json["lefen"] = to_lefen(tile.tile);
    json["repaired"] = !tile.repairs.empty();
    json["submissions"] = ids_json(tile.submissions, mosaic);
    json["fill_known"] = tile.fill_known;
    json["qr_known"] = tile.qr_known;
    json["repairs"] = tile.repairs;
    Json& doubtful = json["doubtful"] = Json::array();
    for (const Square square : tile.doubtful) doubtful.push_back(name_of(square));
    json["one_edge"] = lone_sides(tile);
  }
  return list;
}

Json id_grid(const std::vector<MosaicTile>& tiles, Place first, GridSize size, const Mosaic& mosaic,
             StopMeter& meter) {
  meter.add(size.places() / 64);
  Json grid(static_cast<std::size_t>(size.rows), Json(static_cast<std::size_t>(size.columns), Json()));
  for (const MosaicTile& tile : tiles) {
    meter.add();
    const Place place = tile.place - first;
    if (!size.contains(place)) continue;
    grid[static_cast<std::size_t>(place.row)][static_cast<std::size_t>(place.column)] =
        mosaic.submissions[tile.submissions.front()].id;
  }
  return grid;
}

/// Appends `json`, going element by element through its outer `levels`.
void append_json(const Json& json, int levels, StopMeter& meter, std::string& out) {
  meter.add();
  if (levels == 0 || !json.is_structured()) {
    out += json.dump(-1, ' ', false, Json::error_handler_t::replace);
    return;
  }
  out += json.is_array() ? '[' : '{';
  for (auto element = json.begin(); element != json.end(); ++element) {
    if (element != json.begin()) out += ',';
    if (json.is_object()) out += Json(element.key()).dump() + ':';
    append_json(*element, levels - 1, meter, out);
  }
  out += json.is_array() ? ']' : '}';
}

}  // namespace

std::string stoppable_json_line(const Json& json, const Stop& stop) {
  StopMeter meter(stop, mosaic_work_between_checks);
  std::string line;
  append_json(json, 2, meter, line);
  line += '\n';
  return line;
}

Json mosaic_json(const Mosaic& mosaic, const Stop& stop) {
  StopMeter meter(stop, mosaic_work_between_checks);
  Json json;
  // Growing an ordered object copies its members, and these are large.
  (json = Json::object()).get_ref<Json::object_t&>().reserve(20);
  json["rows"] = mosaic.size.rows;
  json["columns"] = mosaic.size.columns;
  json["tiles"] = tiles_json(mosaic.tiles, mosaic, meter);
  Json& holes = json["holes"] = Json::array();
  for (const Hole& hole : mosaic.holes) {
    meter.add();
    holes.push_back({{"row", hole.place.row}, {"column", hole.place.column}, {"ppn", to_ppn(hole.pattern)}});
  }
  Json& islands = json["islands"] = Json::array();
  for (const std::vector<MosaicTile>& island : mosaic.islands)
    islands.push_back(tiles_json(island, mosaic, meter));
  json["unplaced"] = ids_json(mosaic.unplaced, mosaic);
  json["unused"] = mosaic.unused;
  json["missing"] = mosaic.missing;
  json["qr"] = or_null(mosaic.qr);
  Json& centres = json["centres"] = Json::array();
  for (const Board& block : mosaic.centres) centres.push_back(to_fen(block));
  json["answer"] = mosaic.answer ? Json(to_fen(*mosaic.answer)) : Json();
  Json& unsure = json["unsure"] = Json::array();
  for (const UnsureSquare& square : mosaic.unsure)
    unsure.push_back({{"square", name_of(square.square)},
                      {"reasons", reasons_for(square)},
                      {"frequencies", square.frequencies}});
  json["recheck"] = mosaic.recheck;
  return json;
}

Json submissions_json(const Mosaic& mosaic, const Stop& stop) {
  StopMeter meter(stop, mosaic_work_between_checks);
  Json list = Json::array();
  for (const Submission& submission : mosaic.submissions) {
    meter.add();
    list.push_back({{"id", submission.id},
                    {"frequency", or_null(submission.frequency)},
                    {"fen", to_fen(submission.board)},
                    {"fill", submission.fill ? Json(std::string{letter_of(*submission.fill)}) : Json()},
                    {"qr", submission.states_qr ? Json(to_string(submission.qr)) : Json()},
                    {"weight", submission.weight}});
  }
  return list;
}

Json layout_json(const Mosaic& mosaic, const Stop& stop) {
  StopMeter meter(stop, mosaic_work_between_checks);
  const GridSize size = mosaic.size;
  const GridSize middle{std::min(size.columns, 16), std::min(size.rows, 16)};
  Json grids = Json::array();
  grids.push_back(id_grid(mosaic.tiles, {}, size, mosaic, meter));
  grids.push_back(id_grid(mosaic.tiles, {(size.rows - middle.rows) / 2, (size.columns - middle.columns) / 2},
                          middle, mosaic, meter));
  for (const std::vector<MosaicTile>& island : mosaic.islands)
    grids.push_back(id_grid(island, {}, extent_of(island), mosaic, meter));
  for (const std::size_t number : mosaic.unplaced) {
    meter.add();
    grids.push_back(Json::array({Json::array({mosaic.submissions[number].id})}));
  }
  return grids;
}

}  // namespace dejaboard::engine
