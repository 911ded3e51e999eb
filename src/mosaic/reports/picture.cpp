#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "mosaic/reports/reports.hpp"
#include "mosaic/solving/secrets.hpp"
#include "picture/board_picture.hpp"
#include "picture/png.hpp"

namespace dejaboard::engine {
namespace {

constexpr Paint background = solid(0x23262d);
constexpr Paint unknown_fill = solid(0xbb8f68);

/// Returns the top left corner of each island in the picture, and sets `whole` to the picture's size. The
/// islands go in rows below the grid, or in its place if it is empty.
std::vector<Place> arrange_islands(const Mosaic& mosaic, GridSize& whole) {
  whole = mosaic.tiles.empty() && !mosaic.islands.empty() ? GridSize{0, -1} : mosaic.size;
  std::vector<Place> corners;
  Place next{whole.rows + 1, 0};
  for (const std::vector<MosaicTile>& island : mosaic.islands) {
    const GridSize extent = extent_of(island);
    if (next.column > 0 && next.column + extent.columns > mosaic.size.columns) next = {whole.rows + 1, 0};
    corners.push_back(next);
    whole = {std::max(whole.columns, next.column + extent.columns),
             std::max(whole.rows, next.row + extent.rows)};
    next.column += extent.columns + 1;
  }
  return corners;
}

}  // namespace

std::string mosaic_picture(const Mosaic& mosaic, const Stop& stop) {
  StopMeter meter(stop, mosaic_work_between_checks);
  constexpr double longest_side = 16'384;
  constexpr double most_pixels = 6144.0 * 6144;
  GridSize whole;
  const std::vector<Place> corners = arrange_islands(mosaic, whole);
  const double room = std::min({std::sqrt(most_pixels / static_cast<double>(whole.places())),
                                longest_side / std::max(whole.columns, whole.rows), 256.0});
  // Below four pixels a square, a tile is only its fill.
  const bool detailed = room >= 32;
  const double size = detailed ? 8 * std::floor(room / 8) : std::max(std::floor(room), 1.0);
  Drawing drawing{whole.columns * size, whole.rows * size};
  drawing.shapes.emplace_back(Box{0, 0, drawing.width, drawing.height, background});
  const auto cell_at = [&](Place place) { return Cell{place.column * size, place.row * size, size}; };
  const auto draw_tiles = [&](const std::vector<MosaicTile>& tiles, Place corner) {
    for (const MosaicTile& tile : tiles) {
      meter.add();
      const Cell cell = cell_at(tile.place + corner);
      if (!detailed) {
        drawing.shapes.emplace_back(
            Box::over(cell, tile.fill_known ? paint_of(tile.tile.fill) : unknown_fill));
        continue;
      }
      Diagram diagram = Diagram::of(tile.tile);
      if (!tile.fill_known) diagram.fill.reset();
      draw_squares(diagram, cell, {}, drawing);
      const auto [x, y, side] = cell.inner(0.7);
      if (!tile.repairs.empty())
        drawing.shapes.emplace_back(Box{x, y, side, side, {}, solid(0xffa500), size / 24});
    }
  };
  draw_tiles(mosaic.tiles, {});
  for (std::size_t number = 0; number < corners.size(); ++number)
    draw_tiles(mosaic.islands[number], corners[number]);
  for (const Hole& hole : mosaic.holes) {
    meter.add();
    if (mosaic.tiles.empty() || (hole.pattern.constrained() & ring_squares).empty()) continue;
    if (detailed) draw_squares({{hole.pattern, {}, {}}}, cell_at(hole.place), {}, drawing);
    drawing.shapes.emplace_back(Box::over(cell_at(hole.place).inner(detailed ? 0.75 : 1), solid(0x1d5fbf)));
  }
  return to_png(drawing, 1, stop);
}

std::optional<std::string> mosaic_qr_picture(const Mosaic& mosaic, const Stop& stop) {
  constexpr int quiet_zone = 4;
  const QrPicture picture = qr_picture(mosaic);
  if (picture.modules.empty()) return std::nullopt;
  Drawing drawing{picture.size.columns + 2.0 * quiet_zone, picture.size.rows + 2.0 * quiet_zone};
  drawing.shapes.emplace_back(Box{0, 0, drawing.width, drawing.height, solid(0xffffff)});
  for (std::size_t number = 0; number < picture.modules.size(); ++number) {
    if (picture.modules[number] == QrPicture::Module::white) continue;
    const Place place = picture.size.place_of(number) + Place{quiet_zone, quiet_zone};
    drawing.shapes.emplace_back(
        Box::over({static_cast<double>(place.column), static_cast<double>(place.row), 1},
                  solid(picture.modules[number] == QrPicture::Module::black ? 0 : 0xc0c0c0)));
  }
  return to_png(drawing, std::clamp(std::floor(2048 / std::max(drawing.width, drawing.height)), 1.0, 10.0),
                stop);
}

}  // namespace dejaboard::engine
