#pragma once

#include "dejaboard/reports.hpp"
#include "library/library_reader.hpp"

namespace dejaboard::engine {

/// Reads every byte, and compares the catalogue with all that the segments can tell. It changes nothing.
CheckReport check_library(LibraryReader& library);

/// The same, after adopting the orphan segments. Those that remain are faults.
CheckReport check_and_recover(LibraryReader& library);

}  // namespace dejaboard::engine
