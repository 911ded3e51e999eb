#pragma once

#include <string>

#include "picture/piece_art.hpp"
#include "picture/png.hpp"
#include "platform/module.hpp"

namespace dejaboard::engine {

using PieceArt = decltype(outlines_of);

/// `to_png`, with Cairo.
DEJABOARD_MODULE_ENTRY void dejaboard_paint_png(const Drawing& drawing, double scale, PieceArt* art,
                                                const Stop& stop, std::string& png);

}  // namespace dejaboard::engine
