#pragma once

#include "dejaboard/reports.hpp"
#include "library/library_reader.hpp"

namespace dejaboard::engine {

/// Verifies every checksum, and compares the catalogue with the segments. It changes nothing, except
/// that it deletes the motif indexes of a damaged segment.
CheckReport check_library(LibraryReader& library);

/// The same, but it also adopts the orphan segments. Any that cannot be adopted is a fault.
CheckReport check_and_recover(LibraryReader& library);

}  // namespace dejaboard::engine
