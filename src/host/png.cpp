#include "host/png.hpp"

namespace dejaboard::engine {

std::string to_png(const Drawing& drawing, double scale, const Stop& stop) {
  std::string png;
  module_entry<decltype(dejaboard_paint_png)>("dejaboard_paint_png")(drawing, scale, outlines_of, stop, png);
  return png;
}

}  // namespace dejaboard::engine
