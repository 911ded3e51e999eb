#include "host/pdf.hpp"

namespace dejaboard::engine {

std::string to_pdf(std::span<const Drawing> pages, const Stop& stop) {
  std::string pdf;
  module_entry<decltype(dejaboard_paint_pdf)>("dejaboard_paint_pdf")(pages, outlines_of, stop, pdf);
  return pdf;
}

}  // namespace dejaboard::engine
