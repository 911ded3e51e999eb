#pragma once

#include "cli/command_table.hpp"

namespace dejaboard {

/// That of `dejaboard-cluster`: those of the usual commands and options that apply to a data set.
CommandTable cluster_table(Arguments& arguments);

}  // namespace dejaboard
