// dejaboard._core: the public C++ classes, with their answers as JSON. _core.pyi has its types.
#pragma once

#include "dejaboard/cluster.hpp"
#include "native/calls.hpp"

namespace dejaboard::python {

/// The JSON, the warnings and the errors.
nb::tuple report_tuple(const ImportReport& report);

/// Through a Python function of the request, the shards and a function that says whether to give up.
Exchange exchange_through(const nb::object& exchange);

void bind_games(nb::module_& module);
void bind_library(nb::module_& module);
void bind_boards(nb::module_& module);
void bind_cluster(nb::module_& module);
void bind_cluster_command(nb::module_& module);

}  // namespace dejaboard::python
