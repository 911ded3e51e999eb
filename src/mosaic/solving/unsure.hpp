#pragma once

#include "mosaic/mosaic.hpp"

namespace dejaboard::engine {

/// Fills in `unsure` and `recheck`, for a mosaic with an answer.
void mark_unsure(Mosaic& mosaic, StopMeter& meter);

}  // namespace dejaboard::engine
