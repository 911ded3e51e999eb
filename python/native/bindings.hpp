// dejaboard._core: the public C++ classes, with their answers as JSON. _core.pyi has its types.
#pragma once

#include "native/calls.hpp"

namespace dejaboard::python {

/// The JSON, the warnings and the errors.
nb::tuple report_tuple(const ImportReport& report);

void bind_games(nb::module_& module);
void bind_library(nb::module_& module);
void bind_boards(nb::module_& module);

}  // namespace dejaboard::python
