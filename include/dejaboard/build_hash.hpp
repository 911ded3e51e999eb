#pragma once

#include "dejaboard/export.hpp"

namespace dejaboard {

/// Returns 16 hex digits that identify the sources that the engine and the Python package were built from.
/// The machines of a cluster must all have the same hash.
DEJABOARD_API const char* build_hash();

}  // namespace dejaboard
