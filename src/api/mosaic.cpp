#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "dejaboard/error.hpp"
#include "dejaboard/mosaic.hpp"
#include "mosaic/reading/files.hpp"
#include "mosaic/reports/reports.hpp"
#include "mosaic/solving/assembly.hpp"

namespace dejaboard {

Mosaic::Mosaic(std::vector<Input> inputs, const std::optional<std::string>& size, Warnings& warnings,
               const MosaicLimits& limits, const Stop& stop) {
  std::optional<engine::GridSize> grid;
  try {
    if (size) grid = engine::parse_grid_size(*size);
    if (grid) check_places(*grid, limits.places);
  } catch (const InputError& error) {
    throw error.in("size");
  }
  engine::MosaicFiles files = engine::read_mosaic_files(std::move(inputs), warnings, limits, stop);
  engine::Mosaic mosaic = assemble(std::move(files.submissions), grid, limits.places, stop);
  mosaic.file_problems = std::move(files.problems);
  mosaic_ = std::make_shared<engine::Mosaic>(std::move(mosaic));
}

std::string Mosaic::summary() const { return mosaic_summary(*mosaic_); }
std::string Mosaic::report(const Stop& stop) const { return mosaic_report(*mosaic_, stop); }
std::string Mosaic::json(const Stop& stop) const {
  return engine::stoppable_json_line(mosaic_json(*mosaic_, stop), stop);
}

std::string Mosaic::detailed_json(const Warnings& warnings, const Stop& stop) const {
  Json json = mosaic_json(*mosaic_, stop);
  json["warnings"] = warnings.lines();
  json["bad_rows"] = warnings.count(engine::bad_rows);
  json["file_problems"] = mosaic_->file_problems;
  json["layout"] = engine::layout_json(*mosaic_, stop);
  json["submissions"] = submissions_json(*mosaic_, stop);
  return engine::stoppable_json_line(json, stop);
}

std::string Mosaic::layout_json(const Stop& stop) const {
  return engine::stoppable_json_line(engine::layout_json(*mosaic_, stop), stop);
}
std::string Mosaic::png(const Stop& stop) const { return mosaic_picture(*mosaic_, stop); }
std::optional<std::string> Mosaic::qr_png(const Stop& stop) const {
  return mosaic_qr_picture(*mosaic_, stop);
}

}  // namespace dejaboard
