// The formats that the core leaves to its host.
#include <memory>
#include <string>

#include "native/archive.hpp"
#include "picture/png.hpp"

namespace dejaboard::engine {

std::unique_ptr<Archive> Archive::open(SourcePtr source, Kind kind) {
  return std::unique_ptr<Archive>(dejaboard_new_archive(source, kind));
}

/// Only the page can paint, and only asynchronously. So a PNG reply holds an SVG of the same size, which the
/// page turns into a PNG: see web/src/site/painting.ts.
std::string to_png(const Drawing& drawing, double scale, const Stop& stop) {
  return to_svg(drawing, stop, scale);
}

}  // namespace dejaboard::engine
