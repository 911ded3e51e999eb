#pragma once

#include <functional>
#include <memory>
#include <span>

#include "search/scanner.hpp"

namespace dejaboard::engine {

/// Compiles a plan. The kernel changes only the speed.
std::unique_ptr<Scanner> make_scanner(Plan plan, const Kernel& kernel, const Stop& stop = {});

/// Scans every part by the scanner's plan, on this machine or others, and merges the partials.
using Runner = std::function<Partial(const Scanner& scanner, std::span<const Part> parts, const Stop& stop)>;

/// Whether scanning these takes longer than waking another thread.
bool is_worth_threads(std::span<const Part> parts);

/// Scans one of the searched parts on the calling thread, and adds to a partial that may have others.
void scan_part(const Scanner& scanner, const Part& part, std::uint32_t number, SharedCeiling& ceiling,
               Partial& partial, const Stop& stop);

/// The runner for this machine. A small search stays on the calling thread.
Partial scan_on_threads(const Scanner& scanner, std::span<const Part> searched, const Stop& stop);

}  // namespace dejaboard::engine
