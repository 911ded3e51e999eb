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
  mosaic_ = std::make_shared<engine::Mosaic>(
      assemble(engine::read_mosaic_files(std::move(inputs), warnings, limits), grid, limits.places, stop));
}

std::string Mosaic::summary() const { return mosaic_summary(*mosaic_); }
std::string Mosaic::report() const { return mosaic_report(*mosaic_); }
std::string Mosaic::json() const { return json_line(mosaic_json(*mosaic_)); }

std::string Mosaic::detailed_json(const Warnings& warnings) const {
  Json json = mosaic_json(*mosaic_);
  json["warnings"] = warnings.lines();
  json["bad_rows"] = warnings.count(engine::bad_rows);
  json["layout"] = engine::layout_json(*mosaic_);
  json["submissions"] = submissions_json(*mosaic_);
  return json_line(json);
}

std::string Mosaic::layout_json() const { return json_line(engine::layout_json(*mosaic_)); }
std::string Mosaic::png() const { return mosaic_picture(*mosaic_); }
std::optional<std::string> Mosaic::qr_png() const { return mosaic_qr_picture(*mosaic_); }

}  // namespace dejaboard
