#pragma once

#include <span>
#include <string>

#include "host/png.hpp"
#include "picture/pdf.hpp"

namespace dejaboard::engine {

/// `to_pdf`, with Cairo and Pango.
DEJABOARD_MODULE_ENTRY void dejaboard_paint_pdf(std::span<const Drawing> pages, PieceArt* art,
                                                const Stop& stop, std::string& pdf);

}  // namespace dejaboard::engine
