#pragma once

#include <string>

#include "base/json.hpp"
#include "dejaboard/stop.hpp"
#include "mosaic/mosaic.hpp"

namespace dejaboard::engine {

Json mosaic_json(const Mosaic& mosaic, const Stop& stop = {});
/// What each submission said.
Json submissions_json(const Mosaic& mosaic, const Stop& stop = {});
/// For TJ09's visualiser: the whole grid, its central 16 by 16, each island, then each tile without a place.
Json layout_json(const Mosaic& mosaic, const Stop& stop = {});
/// The same text as `json_line`. The lists above can have a million elements, so it checks `stop` among them.
std::string stoppable_json_line(const Json& json, const Stop& stop);

/// The counts, the QR text and the answer.
std::string mosaic_summary(const Mosaic& mosaic);
/// The summary, then each hole, repair, island, frequency and block.
std::string mosaic_report(const Mosaic& mosaic, const Stop& stop = {});

/// PNG. The islands stand below the grid. Holes are blue, and repaired tiles have an orange outline.
std::string mosaic_picture(const Mosaic& mosaic, const Stop& stop = {});
/// PNG, or nothing if no tile has cells. Unknown cells are grey.
std::optional<std::string> mosaic_qr_picture(const Mosaic& mosaic, const Stop& stop = {});

/// The names of the tile's sides at which a single edge holds two parts of the mosaic together.
std::vector<std::string> lone_sides(const MosaicTile& tile);
std::vector<std::string> reasons_for(const UnsureSquare& square);

}  // namespace dejaboard::engine
