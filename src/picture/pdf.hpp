#pragma once

#include <span>
#include <string>

#include "dejaboard/stop.hpp"
#include "picture/drawing.hpp"

namespace dejaboard::engine {

/// A page for each drawing, at a point a unit. There must be at least one. The program that hosts the core
/// defines this: see host/pdf.cpp.
std::string to_pdf(std::span<const Drawing> pages, const Stop& stop = {});

}  // namespace dejaboard::engine
