#pragma once

#include <string>

#include "dejaboard/stop.hpp"
#include "picture/drawing.hpp"

namespace dejaboard::engine {

/// Paints a drawing at `scale` pixels a unit. The program that hosts the core defines this: see host/png.cpp.
std::string to_png(const Drawing& drawing, double scale, const Stop& stop = {});

}  // namespace dejaboard::engine
