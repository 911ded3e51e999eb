#pragma once

#include "cli/command_table.hpp"

namespace dejaboard {

/// The commands of `dejaboard-cluster`: the usual commands and options that apply to a data set.
CommandTable cluster_table(Arguments& arguments);

}  // namespace dejaboard
