// The table of operations.
#include "dejaboard/service.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "service/operations.hpp"

namespace dejaboard {
namespace {

struct TableRow {
  Operation operation;
  engine::operation::Handler* handler;
  /// Null where every request asks the same.
  engine::operation::DemandOf* demand_of = nullptr;
};

Reply health(const engine::Call& /*call*/) {
  return engine::json_reply(json_line({{"status", "ok"}, {"version", version()}}));
}

constexpr auto operation_table = [] {
  using enum Operation::Effect;
  using enum Operation::Load;
  using Body = Operation::Body;
  namespace run = engine::operation;
  return std::to_array<TableRow>({
      {{"search", "POST", "/api/v1/search", reads, exclusive, Body::text_with_picture},
       run::search,
       run::demand_of_search},
      {{"understand", "POST", "/api/v1/understand", reads, exclusive, Body::text_with_picture},
       run::understand,
       run::demand_of_search},
      {{"export", "POST", "/api/v1/export", reads, heavy}, run::export_hits},
      {{"examples", "GET", "/api/v1/examples", reads, heavy}, run::examples},
      {{"game", "GET", "/api/v1/games/{id}", reads, heavy}, run::game},
      {{"replay", "POST", "/api/v1/replay", reads, heavy}, run::replay},
      {{"share", "POST", "/api/v1/share", reads, heavy}, run::share},
      {{"motifs", "GET", "/api/v1/motifs", reads, lookup}, run::motifs},
      {{"players", "GET", "/api/v1/players", reads, heavy}, run::players},
      {{"openings", "GET", "/api/v1/openings", reads, heavy}, run::openings},
      {{"collections", "GET", "/api/v1/collections", reads, lookup}, run::collections},
      {{"remove_collection", "DELETE", "/api/v1/collections", changes, light}, run::remove_collection},
      {{"import", "POST", "/api/v1/imports", changes, light, Body::games}, run::import_file},
      {{"sync", "POST", "/api/v1/syncs", downloads, light}, run::sync},
      {{"jobs", "GET", "/api/v1/jobs", downloads, lookup}, run::jobs},
      {{"job", "GET", "/api/v1/jobs/{id}", downloads, lookup}, run::job},
      {{"cancel_job", "DELETE", "/api/v1/jobs/{id}", downloads, lookup}, run::cancel_job},
      {{"line", "POST", "/api/v1/line", reads, light}, run::line},
      {{"convert", "POST", "/api/v1/convert", reads, heavy}, run::convert, run::demand_of_convert},
      {{"board_svg", "GET", "/api/v1/board.svg", reads, light}, run::board_svg},
      {{"board_png", "GET", "/api/v1/board.png", reads, heavy}, run::board_png},
      {{"scan", "POST", "/api/v1/scan", reads, exclusive, Body::file}, run::scan, run::demand_of_scan},
      {{"mosaic", "POST", "/api/v1/mosaics", reads, exclusive, Body::file}, run::mosaic},
      {{"health", "GET", "/api/v1/health", none, lookup}, health},
      {{"start_download", "POST", "/api/faster/game", downloads, light}, run::start_download},
      {{"download_state", "GET", "/api/faster/game", downloads, lookup}, run::download_state},
      {{"start_board_search", "POST", "/api/faster/board", reads, light}, run::start_board_search},
      {{"board_search_state", "GET", "/api/faster/board", reads, heavy}, run::board_search_state},
  });
}();

const TableRow& row_named(std::string_view name) {
  const auto found = std::find_if(operation_table.begin(), operation_table.end(),
                                  [&](const TableRow& row) { return row.operation.name == name; });
  if (found == operation_table.end())
    throw ServiceError(404, "not_found", fmt::format("there is no operation '{}'", excerpt(name)));
  return *found;
}

}  // namespace

bool Operation::has_path(std::string_view asked) const {
  if (!path.ends_with('}')) return asked == path;
  return consume(asked, path.substr(0, path.find('{'))) && !asked.empty() && !contains(asked, '/');
}

Service::Service() : posted_(std::make_shared<engine::PostedSearches>()) {}

std::vector<Operation> Service::operations() {
  std::vector<Operation> all;
  all.reserve(operation_table.size());
  for (const TableRow& row : operation_table) all.push_back(row.operation);
  return all;
}

Service::Demand Service::demand_of(std::string_view operation, const ServiceRequest& request) {
  const TableRow& row = row_named(operation);
  return row.demand_of != nullptr ? row.demand_of(request) : Demand{row.operation.load};
}

std::shared_ptr<PendingImport> Service::begin_import(const ServiceRequest& request,
                                                     const GameSource& source) {
  const std::optional<std::string> file = engine::parameter(request, "name");
  const std::string collection = file && !engine::parameter(request, "collection")
                                     ? collection_name_for_file(*file)
                                     : engine::required_parameter(request, "collection");
  return source.begin_import({collection, file.value_or(collection),
                              engine::flag_parameter(request, "strict"),
                              engine::parameter(request, "encoding").value_or("")});
}

Reply Service::call(std::string_view operation, const ServiceRequest& request, const GameSource& source,
                    const Stop& stop) const {
  const TableRow& row = row_named(operation);
  stop.check();
  return row.handler({request, source, stop, *posted_});
}

}  // namespace dejaboard
