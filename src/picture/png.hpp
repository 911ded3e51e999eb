#pragma once

#include <string>

#include "picture/drawing.hpp"
#include "picture/piece_art.hpp"
#include "platform/module.hpp"

namespace dejaboard::engine {

using PieceArt = decltype(outlines_of);

DEJABOARD_MODULE_ENTRY void dejaboard_paint_png(const Drawing& drawing, double scale, PieceArt* art,
                                                std::string& png);

/// `scale` is pixels a unit.
inline std::string to_png(const Drawing& drawing, double scale) {
  std::string png;
  module_entry<decltype(dejaboard_paint_png)>("dejaboard_paint_png")(drawing, scale, outlines_of, png);
  return png;
}

}  // namespace dejaboard::engine
