// The formats that the core leaves to its host.
#include <memory>
#include <string>

#include "dejaboard/error.hpp"
#include "native/archive.hpp"
#include "picture/pdf.hpp"
#include "picture/png.hpp"
#include "vision/decoding.hpp"

namespace dejaboard::engine {

std::unique_ptr<Archive> Archive::open(SourcePtr source, Kind kind) {
  return std::unique_ptr<Archive>(dejaboard_new_archive(source, kind));
}

/// Only the page can paint, and only asynchronously. So a PNG reply holds an SVG of the same size, which the
/// page turns into a PNG: see web/src/site/painting.ts.
std::string to_png(const Drawing& drawing, double scale, const Stop& stop) {
  return to_svg(drawing, stop, scale);
}

/// Only the page has fonts. So a PDF reply holds an SVG for each page, with a form feed after it, and the
/// page turns those into a PDF: see web/src/site/printing.ts.
std::string to_pdf(std::span<const Drawing> pages, const Stop& stop) {
  std::string text;
  for (const Drawing& page : pages) text += to_svg(page, stop) + '\f';
  return text;
}

GreyImage decode_picture(std::string_view /*file*/, std::size_t /*most_pixels*/) {
  throw InputError(
      "in a browser the page decodes pictures; send /scan the grey pixels, with width and height");
}

}  // namespace dejaboard::engine
